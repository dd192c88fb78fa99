import * as z from "zod";

/** What a file may say, in draft 7: the newest that every editor knows. */
export const jsonSchemaOf = (schema) => z.toJSONSchema(schema, { io: "input", target: "draft-7" });
