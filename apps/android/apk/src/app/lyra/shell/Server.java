package app.lyra.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.content.SharedPreferences;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.json.JSONException;
import org.json.JSONObject;

/** `lyra serve`, as this app knows it. Any app can listen on its port, so it must prove that it has the token. */
final class Server {
  static final int PORT = 8765;

  private static final int TIMEOUT_MS = 3000;
  private static final int DOWNLOAD_TIMEOUT_MS = 60_000;
  private static final int LONGEST_ANSWER = 1024;

  final int port;
  final String origin;
  final String token;

  /** Takes the token from the app's private storage, and makes it on first use. */
  Server(int port, SharedPreferences storage) {
    this.port = port;
    origin = "http://127.0.0.1:" + port;
    token = storage.getString("token", randomHex());
    storage.edit().putString("token", token).apply();
  }

  /** Asks over the network, without giving the token away. */
  boolean provesItself() {
    HttpURLConnection connection = null;
    try {
      String nonce = randomHex();
      String id = hex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8))).substring(0, 8);
      connection = connect("/hello?nonce=" + nonce + "&id=" + id, TIMEOUT_MS);
      try (InputStream answer = connection.getInputStream()) {
        String proof = new JSONObject(new String(Streams.read(answer, LONGEST_ANSWER), UTF_8)).getString("proof");
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(token.getBytes(UTF_8), "HmacSHA256"));
        return MessageDigest.isEqual(proof.getBytes(UTF_8), hex(mac.doFinal(nonce.getBytes(UTF_8))).getBytes(UTF_8));
      }
    } catch (IOException | JSONException | GeneralSecurityException notLyra) {
      return false;
    } finally {
      if (connection != null) connection.disconnect();
    }
  }

  /** Copies the whole of what a download link gives, or fails. */
  void download(String path, OutputStream output) throws IOException {
    if (path == null || !path.matches("/download/[\\w-]+") || !provesItself()) throw new IOException("Not Lyra's link");
    HttpURLConnection connection = connect(path, DOWNLOAD_TIMEOUT_MS);
    try (InputStream input = connection.getInputStream()) {
      long left = connection.getContentLengthLong();
      byte[] piece = new byte[65536];
      for (int length; (length = input.read(piece)) != -1; left -= length) output.write(piece, 0, length);
      if (left != 0 || connection.getResponseCode() != 200) throw new IOException("Cut short");
    } finally {
      connection.disconnect();
    }
  }

  private HttpURLConnection connect(String path, int timeout) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) new URL(origin + path).openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(timeout);
    connection.setReadTimeout(timeout);
    connection.setInstanceFollowRedirects(false);
    return connection;
  }

  private static String randomHex() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return hex(bytes);
  }

  private static String hex(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte value : bytes) text.append(String.format("%02x", value));
    return text.toString();
  }
}
