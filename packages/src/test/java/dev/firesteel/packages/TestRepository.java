package dev.firesteel.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** A folder in Maven's layout, served on loopback to the user "ada" with the password "pass". */
final class TestRepository implements AutoCloseable {
  private static final String LOGIN =
      "Basic " + Base64.getEncoder().encodeToString("ada:pass".getBytes(UTF_8));

  final Path folder;
  private final HttpServer server;

  TestRepository(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  /**
   * @param classText what its one class file holds
   * @param dependencies each as {@code group:artifact:version:scope}
   */
  Path publish(String coordinates, String classText, String... dependencies) throws IOException {
    String[] id = coordinates.split(":");
    Path home =
        Files.createDirectories(
            folder.resolve(id[0].replace('.', '/') + "/" + id[1] + "/" + id[2]));
    StringBuilder pom = new StringBuilder("<project><modelVersion>4.0.0</modelVersion>");
    pom.append(elements(id)).append("<dependencies>");
    for (String dependency : dependencies) {
      String[] parts = dependency.split(":");
      pom.append(
          "<dependency>%s<scope>%s</scope></dependency>".formatted(elements(parts), parts[3]));
    }
    pom.append("</dependencies></project>");
    addChecksum(Files.writeString(home.resolve(id[1] + "-" + id[2] + ".pom"), pom));
    Path jar = home.resolve(id[1] + "-" + id[2] + ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("Library.class"));
      zip.write(classText.getBytes(UTF_8));
    }
    addChecksum(jar);
    return jar;
  }

  private static String elements(String[] id) {
    return "<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
        .formatted(id[0], id[1], id[2]);
  }

  private static void addChecksum(Path file) throws IOException {
    Files.writeString(Path.of(file + ".sha1"), DigestUtils.sha1Hex(Files.readAllBytes(file)));
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
      if (!LOGIN.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"test\"");
        exchange.sendResponseHeaders(401, -1);
      } else if (Files.isRegularFile(file)) {
        exchange.sendResponseHeaders(200, Files.size(file));
        Files.copy(file, exchange.getResponseBody());
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
