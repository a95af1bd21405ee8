export * from "@lyra/platform/markdown";
