export { glanceForSecrets } from "./glance.ts";
export { type FindSecretsOptions, findSecrets, type RedactOptions, redact } from "./redact.ts";
export type { Finding, FindingPlace } from "./report.ts";
