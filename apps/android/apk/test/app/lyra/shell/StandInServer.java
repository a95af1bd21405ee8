package app.lyra.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The /hello and two download links of `lyra serve`, on a free loopback port. It answers 404 until it is given the token. */
final class StandInServer {
  static final byte[] FILE = "账单".repeat(50_000).getBytes(UTF_8);

  final List<String> requests = new CopyOnWriteArrayList<>();
  volatile String token;
  volatile boolean wrongProof;

  private final HttpServer http = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

  StandInServer() throws IOException {
    http.createContext("/hello", this::hello);
    http.createContext("/download/whole", exchange -> send(exchange, FILE.length));
    http.createContext("/download/cut", exchange -> send(exchange, FILE.length + 1));
    http.start();
  }

  int port() {
    return http.getAddress().getPort();
  }

  void close() {
    http.stop(0);
  }

  private static void send(HttpExchange exchange, int announced) throws IOException {
    exchange.sendResponseHeaders(200, announced);
    exchange.getResponseBody().write(FILE);
    exchange.getResponseBody().close();
  }

  private void hello(HttpExchange exchange) throws IOException {
    requests.add(exchange.getRequestURI() + " " + exchange.getRequestHeaders().entrySet());
    String[] query = exchange.getRequestURI().getQuery().split("[=&]");
    try (exchange) {
      String proof = wrongProof ? "0".repeat(64) : proof(token, query[1], query[3]);
      exchange.sendResponseHeaders(proof == null ? 404 : 200, 0);
      if (proof != null) exchange.getResponseBody().write(("{\"proof\":\"" + proof + "\"}").getBytes(UTF_8));
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static String proof(String token, String nonce, String id) throws GeneralSecurityException {
    if (token == null) return null;
    byte[] key = token.getBytes(UTF_8);
    if (!HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(key), 0, 4).equals(id)) return null;
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return HexFormat.of().formatHex(mac.doFinal(nonce.getBytes(UTF_8)));
  }
}
