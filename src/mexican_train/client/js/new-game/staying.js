// A host who is changing a table's rules is still at that table. Without a socket, hosting would pass to a guest.
import { connect, newId } from "../lib/connection.js";

export function stayAtTheTable() {
  const table = location.pathname.match(/^(\/t\/[^/]+)\/setup$/)?.[1];
  if (!table) return;
  const deliver = connect(`${table}/socket`, {
    // Every connection begins with the chat. This page shows nothing of the table, so pushes must still come.
    message: ({ type }) => type === "chat" && deliver({ type: "look", on: false, id: newId(), position: 0 }),
    lost() {},
  });
}
