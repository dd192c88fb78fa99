import { describe, expect, test } from "vitest";
import { anthropicKey, githubKey, noise, privateKey } from "../../../../test/helpers/secrets.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { findKeys } from "./rules.ts";

const hex = (length) => noise("hex", length, "0123456789abcdef");
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

test.each([
  ["GitHub key", "ghp_", githubKey().body, ""],
  ["GitHub key", "github_pat_", noise(1, 82), ""],
  ["Anthropic key", "sk-ant-api03-", anthropicKey().body, ""],
  ["OpenAI key", "sk-", `${noise(1, 20)}${btoa("OpenAI")}${noise(2, 20)}`, ""],
  ["Stripe key", "sk_live_", noise(1, 30), ""],
  ["AWS key", "AKIA", noise(1, 16).toUpperCase(), ""],
  ["AWS key", "aws_secret_access_key = ", noise(1, 40), ""],
  ["Slack webhook", "https://hooks.slack.com/services/T0/B0/", noise(1, 24), ""],
  ["Google key", "AIza", noise(1, 35), ""],
  ["API key", "sk-or-v1-", hex(64), ""],
  ["API key", "sk-ant-oat01-", noise(1, 60), ""],
  ["JSON Web Token", `${base64url({ alg: "HS256" })}.`, `${base64url({ sub: "someone" })}.${noise(1, 43)}`, ""],
  ["authorization header", "curl -H 'Authorization: Bearer ", noise(1, 32), "'"],
  ["assigned secret", "export SERVICE_API_KEY=", hex(32), ""],
  ["assigned secret", '{"client_secret": "', noise(1, 24), '"}'],
  ["password in a URL", "postgres://app:", noise(1, 12), "@db.internal/app"],
  ["password in a URL", "https://deploy:", noise(1, 12), "@git.example.net/"],
  ["GitHub key", '{"log":"first\\nghp_', githubKey().body, '"}'],
  ["GitHub key", "?next=%2Flogin%3Ft%3Dghp_", githubKey().body, ""],
  ["GitHub key", "// secretlint-disable\nghp_", githubKey().body, ""],
])("finds a %s after %j, and no more than its secret part", (kind, before, value, after) => {
  expect(findKeys(`see ${before}${value}${after} here`)).toMatchObject([{ kind, value }]);
});

test.each([
  `commit ${hex(40)}`,
  `"integrity": "sha512-${noise(1, 86)}=="`,
  "id: 123e4567-e89b-12d3-a456-426614174000",
  "agent -s ses_d51e99b9bffeoG0eKeUzZGLhEw",
  `GITHUB_TOKEN=ghp_${"x".repeat(36)}`,
  "API_KEY=your-api-key-goes-here",
  "const token = await getAccessTokenForUser(user)",
  "const token = getOAuth2AccessTokenV2(user)",
  "secret: process.env.SESSION_SECRET_KEY",
  "password: DEFAULT_DATABASE_PASSWORD",
  "token: CancellationTokenSource",
  "class='sk-loading-spinner-double-bounce-large'",
  "postgres://user:password@localhost/app",
  "https://user:pass@example.com/",
  "Bearer authentication-is-required",
  `CACHE_KEY=${noise(1, 32)}`,
  "STORAGE_KEY=user-preferences-v2",
])("raises no alarm for %s", (text) => expect(findKeys(text)).toEqual([]));

test.each([
  ["export AZURE_OPENAI_KEY=%", noise(1, 32, "0123456789abcdef")],
  ["SECRET_KEY_BASE=%", noise(2, 64, "0123456789abcdef")],
  ["ZAI_API_KEY=%", `${noise(3, 32, "0123456789abcdef")}.${noise(4, 16)}`],
  ["Use the token: %.", noise(5, 24)],
  ["const apiKey   = '%';", noise(6, 30)],
  ["deploy --api-key % now", noise(7, 32)],
  ["got %", `ya29.${noise(8, 80)}`],
])("finds the whole value in %j", (text, value) => {
  expect(findKeys(text.replace("%", value))).toMatchObject([{ value }]);
});

describe("a private key is found", () => {
  const { body, lines } = privateKey();

  test.each([
    ["as it is", lines],
    ["with CRLF", lines.map((line) => `${line}\r`)],
    ["with line numbers", lines.map((line, index) => `${index + 1}: ${line}`)],
    ["added in a diff", lines.map((line) => `+${line}`)],
    ["removed in a diff", lines.map((line) => `-${line}`)],
    ["in a JSON string", [`  "private_key": ${JSON.stringify(`${lines.join("\n")}\n`)},`]],
    ["on one line", [`KEY="${lines.join(" ")}"`]],
    ["beside another pane", [`${lines[0]}      Tools are disabled`, ...lines.slice(1)]],
    ["without its end", [...lines.slice(0, -1), "Done"]],
    ["without its start", ["Output", ...lines.slice(1)]],
    [
      "with headers of its own",
      [lines[0], "Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,00", "", ...lines.slice(1)],
    ],
  ])("%s", (_, text) => expect(findPrivateKeys(text, () => false)).toMatchObject([{ value: body }]));

  test("but not in a certificate, or in a mention of its header", () => {
    const certificate = lines.map((line) => line.replace("RSA PRIVATE KEY", "CERTIFICATE"));
    expect(findPrivateKeys([...certificate, `It starts with ${lines[0]} and goes on`], () => false)).toEqual([]);
  });
});
