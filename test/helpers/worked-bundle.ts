import { memorySource } from "@tuicast/asciicast";
import { jsonSource } from "@tuicast/bundle/file";
import { sampleBundle, sampleRecord } from "./sample-bundle.ts";

export const ANSWER = `## What I did

Fixed **the sum** in \`sum.js\` &amp; ran <img src=x onerror=alert(1)> it.

3. See [the docs](https://example.com/docs)
4. ![a chart](https://example.com/chart.png)

| Case | Total |
| --- | ---: |
| empty | 0 |

\`\`\`js
if (a < b) total += 1;
\`\`\``;

const PATCH = `diff --git a/sum.js b/sum.js
--- a/sum.js
+++ b/sum.js
@@ -1,3 +1,3 @@
 let total = 0;
-for (let at = 1; at < items.length; at++) total += items[at];
+for (let at = 0; at < items.length; at++) total += items[at]; // <b>patched</b>
 export { total };
diff --git a/logo.png b/logo.png
new file mode 100644
Binary files /dev/null and b/logo.png differ
`;

/** The sample run with all that a page can show: a failed call, a dialog, a retry, Markdown, a patch, `verify` and a note. */
export function workedBundle({ patch = PATCH, verify = {} } = {}) {
  const record = sampleRecord();
  const [session] = record.sessions;
  const [first, second] = session.turns.map(({ messages }) => messages[0].parts);
  Object.assign(first[0], { exitCode: 1, output: [1, 2, 3, 4].map((line) => `needle ${line}`).join("\n-".repeat(40)) });
  second[1].text = ANSWER;
  // A session's total also counts the request for its title.
  Object.assign(session, { cost: 0.0217, tokens: { ...session.tokens, input: 40 } });
  const verification = {
    command: "npm test",
    passed: false,
    exitCode: 3,
    seconds: 2,
    output: "unshown failure",
    ...verify,
  };
  return sampleBundle({
    manifest: {
      end: 17,
      dialogs: [{ time: 13.2, end: 13.6, kind: "permission", text: "unshown dialog", answer: "allow" }],
      retries: [{ time: 12.5, attempt: 2, status: 429, message: "unshown retry", wait: 0.2 }],
      notes: [{ time: 5, text: "unshown note" }],
    },
    members: {
      "session.json": jsonSource(record, "record"),
      "changes.patch": memorySource(patch, "patch"),
      "unpatched.json": jsonSource({ files: [{ path: "build/out.js", change: "added" }], unlisted: [] }, "unpatched"),
      "verify.json": jsonSource(verification, "verify"),
    },
  });
}
