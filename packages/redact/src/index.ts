export { quickScanForSecrets } from "./detect/quick-scan.ts";
export { type FindSecretsOptions, findSecrets, type RedactOptions, redact } from "./redact.ts";
export type { Finding, FindingPlace } from "./report.ts";
