package app.lyra.shell;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

final class Streams {
  private Streams() {}

  /** Reads to the end, and fails as soon as there are more than `most` bytes. */
  static byte[] read(InputStream input, int most) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] piece = new byte[16384];
    for (int length; (length = input.read(piece)) != -1; ) {
      if (all.size() + length > most) throw new IOException("Over " + most + " bytes");
      all.write(piece, 0, length);
    }
    return all.toByteArray();
  }
}
