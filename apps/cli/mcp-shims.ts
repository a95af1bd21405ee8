// Takes the place of the MCP server SDK's shims in the bundle. They load a JSON Schema compiler at every start, which
// is used only for tools and forms that the SDK itself checks, and Lyra has none.

export const { process } = globalThis;

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("The bundle has no JSON Schema validator.");
  }
}
