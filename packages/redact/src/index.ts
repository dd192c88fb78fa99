export { quickScanForSecrets, type Shown } from "./detect/quick-scan.ts";
export type { RandomText } from "./detect/random-texts.ts";
export { type KnownSecrets, type KnownSecretsOptions, knownSecrets, maskSecretsInText } from "./known-secrets.ts";
export { type FindSecretsOptions, findSecrets, type RedactOptions, redact } from "./redact.ts";
export type { Finding, FindingPlace } from "./report.ts";
export { SharedSecrets } from "./shared-secrets.ts";
