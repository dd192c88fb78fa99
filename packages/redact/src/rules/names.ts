import { wordSet } from "./span.ts";

/**
 * What a name says of its value. A `password` may be anything that a person chose, a `token` is generated, and a `key`
 * is as often a lookup key, so it must be long and plainly random.
 */
export type NameKind = "password" | "token" | "key";

const OTHER_LANGUAGES: [RegExp, NameKind][] = [
  [/密码|密碼|口令|パスワード|비밀번호|[пП]ароль|[cC]ontraseña/, "password"],
  [/密钥|密鑰|秘钥|金鑰|令牌|トークン|シークレット|キー|鍵|토큰|키|[тТ]окен|[кК]люч/, "token"],
];

/** A cheap filter: every name of a secret has one of these. */
export const SECRET_WORD = new RegExp(
  [
    "pass|pwd?|secret|token|key|auth|cred|bearer|jwt|salt|pepper|psk|pin|otp|mnemonic|seed|sess|licen[sc]e|hmac|cookie",
    "(?<![a-z])pat(?![a-z])|senha|kennwort|(?<=[\"'])(?:access|refresh)(?=\\\\*[\"']:)",
    ...OTHER_LANGUAGES.map(([{ source }]) => source),
  ].join("|"),
  "gi",
);

const ANY_SECRET_WORD = new RegExp(SECRET_WORD.source, "i");

export function hasSecretWord(text: string): boolean {
  return ANY_SECRET_WORD.test(text);
}

const PASSWORD =
  /(?:passw(?:or)?ds?|passwort|passphrase|passcode|secret)$|^(?:(?:db|pg|sql|smtp|ssh|ftp|mail|store|key|admin|root|user|require|master|proxy|bind|new|old)?(?:pass|pwd|pw)|psk|pin|mnemonic|masterauth|senha|kennwort)$/;
const KEY_USES =
  "api|access|secret|private|priv|auth|app|application|license|licence|master|account|signing|encryption|encrypt|crypto|" +
  "admin|client|consumer|service|subscription|shared|preshared|session|deploy|write|role|hmac|jwt|aes|unseal|recovery";
const TOKEN = new RegExp(
  `(?:token|(?:${KEY_USES})keys?)$|^(?:tokens|secrets|o?auth|authorization|credentials?|creds|bearer|jwt|salt|pepper|pat|t?otp|(?:j|php)?sess(?:ion)?id)$`,
);
const KEY = /^(?:keys?|seed|licen[sc]e|hmac|cookie|access|refresh)$/;
const KEY_USE = new RegExp(`^(?:${KEY_USES})$`);

/** After the word, these say that the value is about a secret, as in `token_url`. */
const ABOUT = wordSet(`id ids uid uuid guid name names url uri endpoint host server domain port file files filename path
  dir directory folder location type types kind format length len size count limit limits min max ttl age expiry expires
  expire expiration expired timeout lifetime time date at header field fields param label prompt hint placeholder message
  msg error errors text title description policy pattern regex rule rules strength required enabled disabled mode method
  methods provider strategy scheme algorithm alg encoder encoding hash hashed digest checksum sha md fingerprint
  thumbprint version ref reference arn alias prefix suffix index user username email address audience issuer scope scopes
  usage used budget source store manager class command cmd helper env var variable selector input sock socket tag
  commit rev revision etag rounds iterations status state changed updated button link page form authentication code codes
  binding bindings map pair ring vault signature symbol contract mint request trace rate nonce chars re regexp range separator`);

/** Before `token` or `key`, these name something that is no credential. */
const HARMLESS =
  wordSet(`page paging pagination next prev previous continuation cursor resume sync delta cancel cancellation
  idempotency idempotence request dedup dedupe deduplication cache cached restore sort partition foreign row range hash
  lookup object bucket file group routing shard index unique composite translation message item node query map storage
  project issue lock change forward backward design eos bos pad unk host gpg pgp site ssh kms trace correlation asset
  build commit content entity record task job react recv`);
const PUBLIC = wordSet("public publishable pub");
const HARMLESS_COMPOUND = /^(?:jsonweb|(?:next)?page|next|sync|continuation)token$/;

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

function kindOfWord(word: string, before = ""): NameKind | undefined {
  if (PASSWORD.test(word) || (word === "phrase" && /^(?:seed|recovery)$/.test(before))) return "password";
  if (TOKEN.test(word) || (/^keys?$/.test(word) && KEY_USE.test(before))) return "token";
  return KEY.test(word) ? "key" : undefined;
}

/** `before` is the words that lead up to the name in a sentence, such as "public" before "key". */
export function kindOfName(name: string, before = ""): NameKind | undefined {
  const foreign = /[^ -~]/.test(name) && OTHER_LANGUAGES.find(([words]) => words.test(name));
  if (foreign) return /公[开開]?[钥鑰鍵]|공개/.test(before + name) ? undefined : foreign[1];
  const own = wordsOf(name);
  const words = own.length === 1 ? [...wordsOf(before), ...own] : own;
  const at = words.findLastIndex((word, index) => kindOfWord(word, words[index - 1]));
  if (at < words.length - own.length) return undefined;
  const [word, previous = "", after] = [words[at] as string, words[at - 1], words.slice(at + 1)];
  // Vault's `secret_id` is a credential, and AWS's is a name, which no token looks like.
  if (after.join() === "id" && (word === "secret" || previous === "private")) return "token";
  if (after.some((next) => ABOUT.has(next)) || HARMLESS_COMPOUND.test(word)) return undefined;
  const kind = kindOfWord(word, previous);
  if (kind === "password") return after.length && /[a-z]/.test(name) && !/^confirm/.test(after.join()) ? "token" : kind;
  if (
    /token|key/.test(word) &&
    HARMLESS.has(previous) &&
    !(kind === "token" && /^(?:project|job|build|ssh|node|storage)$/.test(previous))
  ) {
    // Azure's storage key is a credential, and a browser's is not.
    return previous === "storage" && words.includes("azure") ? kind : undefined;
  }
  return words.slice(0, at).some((other) => PUBLIC.has(other)) && !words.includes("secret") ? undefined : kind;
}

/** Whether a name that has no secret's word in it says that its value is something else, such as an id. */
export function isHarmless(name: string): boolean {
  return hasSecretWord(name) || wordsOf(name).some((word) => ABOUT.has(word) || HARMLESS.has(word) || PUBLIC.has(word));
}

/** Whether a name is often something else, as `pass` is in a test's report and `PWD` in a shell. */
export function isAmbiguous(name: string): boolean {
  return /^(?:pass|pwd?|key|keys)$|(?:^|[a-z_.-])pin$|(?:first|second|one|two|single|multi|render|to|must|should|did)_?pass$/i.test(
    name,
  );
}
