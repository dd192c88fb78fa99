// Asks the compiler what the library exports, and gives that as plain data.
import { fileURLToPath } from "node:url";
import { isIdentifier, isTypeReferenceNode } from "typescript/ast";
import { API, SymbolFlags } from "typescript/sync";

const ENTRY = fileURLToPath(new URL("../../packages/tuicast/src/index.ts", import.meta.url));

const nodeOf = (symbol) => symbol.declarations[0].resolve();
const isOurs = (symbol) => symbol.declarations.some(({ path }) => !path.includes("/node_modules/"));
const textOf = (node) =>
  node
    .getText()
    .replace(/\/\*\*.*?\*\/|\s+/gs, " ")
    .replace(/ +/g, " ");

class Reader {
  /** Our types that signatures and fields name. */
  named = new Map();
  /** The interfaces that fields come from. */
  owners = new Map();

  constructor(
    private readonly checker,
    private readonly withoutFields,
  ) {}

  unaliased(symbol) {
    return symbol.flags & SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** A type as it is written, unless that leans on a constant or on another type's field. */
  typeText(node) {
    const isIndirect = /\btypeof |\["/.test(textOf(node));
    if (isIndirect) return this.checker.typeToString(this.checker.getTypeFromTypeNode(node));
    this.noteNames(node);
    return textOf(node);
  }

  noteNames(node) {
    const symbol = isTypeReferenceNode(node) && this.unaliased(this.checker.getSymbolAtLocation(node.typeName));
    if (symbol && isOurs(symbol) && !(symbol.flags & SymbolFlags.TypeParameter)) this.named.set(symbol.name, symbol);
    node.forEachChild((child) => this.noteNames(child));
  }

  signature(node) {
    const parameters = node.parameters.map(({ name, type, questionToken, initializer }) => {
      const optional = questionToken || initializer ? "?" : "";
      return `${isIdentifier(name) ? name.text : "options"}${optional}: ${this.typeText(type)}`;
    });
    return { parameters, result: this.typeText(node.type) };
  }

  fields(symbol) {
    return this.checker
      .getPropertiesOfType(this.checker.getDeclaredTypeOfSymbol(symbol))
      .filter((field) => isOurs(field) && !field.getJsDocTags(this.checker).some(({ name }) => name === "internal"))
      .map((field) => {
        const { type, parent } = nodeOf(field);
        const owner = parent.name?.text;
        if (owner) this.owners.set(owner, this.checker.getSymbolAtLocation(parent.name));
        return {
          name: field.name,
          isOptional: Boolean(field.flags & SymbolFlags.Optional),
          type: type ? this.typeText(type) : this.checker.typeToString(this.checker.getTypeOfSymbol(field)),
          doc: field.getDocumentationComment(this.checker),
          owner,
        };
      });
  }

  declaration(symbol, name = symbol.name) {
    const node = nodeOf(symbol);
    const common = { name, doc: symbol.getDocumentationComment(this.checker) };
    if (!(symbol.flags & SymbolFlags.Function))
      return { ...common, fields: this.withoutFields.includes(name) ? [] : this.fields(symbol) };
    const throws = symbol.getJsDocTags(this.checker).find(({ name }) => name === "throws")?.text;
    return { ...common, ...this.signature(node), throws };
  }

  /** An alias or an interface, on one line. */
  spelledOut(symbol) {
    const { type, typeParameters } = nodeOf(symbol);
    const name = symbol.name + (typeParameters ? `<${typeParameters.map(textOf)}>` : "");
    if (type) return { name, type: this.typeText(type) };
    const fields = this.fields(symbol).map((field) => `${field.name}${field.isOptional ? "?" : ""}: ${field.type}`);
    return { name, type: `{ ${fields.join("; ")} }` };
  }
}

/**
 * The exports, the interfaces among `sharedNames`, and the types that those name without being exported.
 * The fields of the types in `withoutFields` are not read.
 */
export function readLibrary(sharedNames, withoutFields) {
  const api = new API();
  try {
    const { checker } = api.createSnapshot({ openFiles: [ENTRY] }).getDefaultProjectForFile(ENTRY);
    const reader = new Reader(checker, withoutFields);
    const symbols = checker.getExportsOfModule(checker.getSymbolOfSourceFile(ENTRY));
    const exported = symbols.map((symbol) => reader.declaration(reader.unaliased(symbol), symbol.name));
    const shared = sharedNames.map((name) => reader.declaration(reader.owners.get(name)));
    const listed = new Set([...exported, ...shared].map(({ name }) => name));
    const nested = [];
    // A map also goes through what is added to it meanwhile, which are the types that these name in turn.
    for (const [name, symbol] of reader.named) {
      if (!listed.has(name) && !(symbol.flags & SymbolFlags.Class)) nested.push(reader.spelledOut(symbol));
    }
    return { exported, shared, nested };
  } finally {
    api.close();
  }
}
