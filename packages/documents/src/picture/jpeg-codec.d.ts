declare module "@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs" {
  interface Encoder {
    getDecodedBuffer(frame: Record<string, number | boolean>): Uint8Array;
    getEncodedBuffer(): Uint8Array;
    setProgressive(isOn: number): void;
    setSubSampling(kind: number): void;
    setQuality(quality: number): void;
    encode(): void;
    delete(): void;
  }
  export default function load(options: { wasmBinary: Uint8Array }): Promise<{ JPEGEncoder: new () => Encoder }>;
}
