export interface TermuxOptions {
  /** The programs' environment, asked for at each use if it is a function. By default that of this process. */
  env?: NodeJS.ProcessEnv | (() => NodeJS.ProcessEnv);
}
