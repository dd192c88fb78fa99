import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { RunResources } from "./adapter.ts";

/**
 * A port on loopback that hangs up on everyone. An agent that is told of an editor there looks for no other, such as
 * by the lock files in the user's home.
 */
export async function portWithoutEditor(resources: RunResources): Promise<string> {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  resources.removeLater({ remove: () => server.close() });
  await once(server, "listening");
  return String((server.address() as AddressInfo).port);
}
