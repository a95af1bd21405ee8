export interface Comparison {
  measure: string;
  unit: string;
  lyra: number;
  peers: Record<string, number>;
  /** The peer whose figure the goals are multiples of. Without one they are in `unit`. */
  over?: string;
  goals?: { reach: number; stretch?: number };
}
