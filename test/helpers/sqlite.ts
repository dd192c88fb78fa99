import { loadSqlite } from "@tuicast/bundle/sqlite";

export const Sqlite = await loadSqlite();
