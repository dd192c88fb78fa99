import { isPlain, looksRandom } from "../randomness.ts";
import { isSecretValue } from "./judge.ts";
import { GUTTER, type Span } from "./span.ts";

const AFTER_SCHEME = /(?<=[A-Za-z\d]:(?:\/\/|\\\/\\\/))(?:(?!:\/\/)[!-~\u00a1-\u024f]){1,2000}/g;
const HOST = /@(?:[\w.${}-]+|\[[\da-f:]+\]|(?=\/))(?::\d+)?(?=[/?,;"'`)\]>\\<#]|$)/g;
/** A host that is hardly part of a password: it has a domain, a port, or a path. */
const SURE_HOST =
  /^@(?:[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,}|:\d{2,})|[\d.]{7,}|[a-z-]{2,}\/[a-z_]{2,})(?![A-Za-z\d])/;

/** Credentials that have no name, in forms that are not URLs. Each has a cheap sign, and group 1 is the password. */
const CONNECTIONS: [sign: RegExp, form: RegExp][] = [
  // Go's MySQL driver, Oracle, and .pgpass.
  [/@(?:tcp|unix)\(/, /(?<![\w:/.-])[\w.-]{1,64}:(?!\/\/)(\S{4,200})@(?:tcp|unix)\(/dg],
  [/@/, /(?:jdbc:oracle:\w+:|\b(?:sqlplus|expdp|impdp|rman target) (?:-\w+ )?)\w+\/(\S{4,200})@/dg],
  [
    /:(?:\d{4,5}|\*):/,
    new RegExp(
      String.raw`^${GUTTER}(?:[\w.-]{1,200}|\*):(?:\d{4,5}|\*):(?:[A-Za-z_][\w-]*|\*):[A-Za-z_][\w.@-]*:(\S{4,200})(?= {2}| ?\r?$)`,
      "dgm",
    ),
  ],
];
const WITHOUT_SCHEME =
  /(?<![\w:/.-])[\w.-]{1,64}:(?!\/\/)([^\s:/"']{8,200})@[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,}|:\d{2,5}|\.\d+\.\d+\.\d+)/dg;

/** Parameters that are credentials in a URL, and something else anywhere else. */
const PARAMETER =
  /[?&;](?:sig|signature|x-(?:amz|goog)-signature|code|appid|sas|ticket|session|sid)=([\w%+/.~=-]{16,})/dgi;
/** Services whose URL is the credential. */
const SECRET_PATH =
  /(?:\b(?:web)?hooks?\.[a-z.]{4,40}|\/(?:incoming)?(?:web)?hooks?(?:b2)?(?=\/)|\.(?:infura\.io|alchemy(?:api)?\.(?:com|io)|quiknode\.pro)|hc-ping\.com|\/(?:(?:reset|forgot)[-_]?password|password[-_/]?resets?|magic[-_]?link|invites?|invitations?|tokens?)(?=\/\w{20})|WEBHOOK(?:_UR[LI])?\W{1,5}https:\/\/[\w.-]+)(\/[\w/@.-]{16,400})/dgi;

function userInfoEnd(url: string): number | undefined {
  const hosts = [...url.matchAll(HOST)];
  return (hosts.find(({ index }) => SURE_HOST.test(url.slice(index))) ?? hosts.at(-1))?.index;
}

function inUserInfo(url: string, offset: number): Span[] {
  const end = userInfoEnd(url);
  const [, user, password = ""] = /^([^:/?#"']*)(?::(.*))?$/.exec(url.slice(0, end ?? 0)) ?? [];
  // After a port comes a path, which may have an @ of its own.
  if (end === undefined || user === undefined || /^\d{2,5}(?:[/?#][a-z@]|["',])|^\d{2,5}\/$/.test(password)) return [];
  const spans: Span[] = [];
  const isToken = user.length >= 16 && !user.includes("@") && isSecretValue(user, "token", "loose");
  if (isToken) spans.push({ from: offset, to: offset + user.length, kind: "token in a URL", contextFrom: offset });
  if (isSecretValue(password, "password", "literal") && !(isToken && isPlain(password))) {
    const from = offset + user.length + 1;
    spans.push({ from, to: offset + end, kind: "password in a URL", contextFrom: user ? offset : offset - 2 });
  }
  return spans;
}

/** The span of a match's first group. The pattern needs the `d` flag. */
function groupSpan({ index, indices }: RegExpExecArray, kind: string): Span {
  const [from, to] = indices?.[1] ?? [index, index];
  return { from, to, kind, contextFrom: index };
}

/** From the first random part of the path to the last. */
function inPath(match: RegExpExecArray): Span[] {
  const kind = /slack/.test(match[0]) ? "Slack webhook" : "secret URL";
  const { from } = groupSpan(match, kind);
  const parts = [...(match[1] as string).matchAll(/[\w@-]+/g)].filter(
    ([part]) => /\D/.test(part) && part.length >= 6 && looksRandom(part),
  );
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) return [];
  const span = { from: from + first.index, to: from + last.index + last[0].length, kind, publicLength: 0 };
  return span.to - span.from >= 12 ? [span] : [];
}

/** Credentials in URLs and connection strings. Named parameters, such as `?token=`, are assignments like any other. */
export function findInUrls(text: string): Span[] {
  const matching = (pattern: RegExp, kind: string, holds: (value: string) => boolean): Span[] =>
    [...text.matchAll(pattern)].filter((match) => holds(match[1] as string)).map((match) => groupSpan(match, kind));
  const hasAt = /[^\s]@[\w[/$]/.test(text);
  const urls = hasAt ? [...text.matchAll(AFTER_SCHEME)].filter(([url]) => url.includes("@")) : [];
  const connections = CONNECTIONS.flatMap(([sign, form]) => (sign.test(text) ? [form] : []));
  return [
    ...urls.flatMap(({ index, 0: url }) => inUserInfo(url, index)),
    ...connections.flatMap((form) =>
      matching(form, "password", (value) => isSecretValue(value, "password", "literal")),
    ),
    ...(hasAt ? matching(WITHOUT_SCHEME, "password", (value) => isSecretValue(value, "token", "loose")) : []),
    ...matching(PARAMETER, "token in a URL", (value) => isSecretValue(value, "key", "literal")),
    ...[...text.matchAll(SECRET_PATH)].flatMap(inPath),
  ];
}
