package dev.firesteel.kubernetes.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.firesteel.common.Threads;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;

/**
 * Stands between a driver and the API server, in plain text towards the driver. It shrinks pages to
 * one pod, answers the first three requests to create a pod with 429, and can keep watches down.
 */
final class ApiRelay implements AutoCloseable {
  private static final String BUSY =
      "HTTP/1.1 429 Too Many Requests\r\nRetry-After: 1\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

  final AtomicInteger throttled = new AtomicInteger();
  final AtomicInteger furtherPages = new AtomicInteger();
  final AtomicInteger expiries = new AtomicInteger();
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> watches = ConcurrentHashMap.newKeySet();
  private final SSLContext tls;
  private final URI server;
  private volatile boolean areWatchesDown;

  ApiRelay(Config config) throws Exception {
    server = URI.create(config.getMasterUrl());
    tls = SSLUtils.sslContext(null, SSLUtils.trustManagers(config));
    Threads.daemon("relay", this::accept).start();
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  void setWatchesDown(boolean areDown) throws IOException {
    areWatchesDown = areDown;
    for (Socket watch : watches) {
      watch.close();
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket driver = listener.accept();
        Socket api = tls.getSocketFactory().createSocket(server.getHost(), server.getPort());
        Threads.daemon("requests", () -> copy(driver, api)).start();
        Threads.daemon("answers", () -> copy(api, driver)).start();
      }
    } catch (IOException closed) {
      // The check is over.
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[1 << 16];
    try (from;
        to) {
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        String text = new String(buffer, 0, count, ISO_8859_1);
        if (text.matches("(?s)POST \\S*/pods\\b.*") && throttled.get() < 3) {
          throttled.incrementAndGet();
          from.getOutputStream().write(BUSY.getBytes(ISO_8859_1));
          from.getInputStream().readAllBytes();
          return;
        } else if (text.matches("(?s)GET \\S*watch=true.*")) {
          watches.add(from);
          if (areWatchesDown) {
            return;
          }
        } else if (text.matches("(?s)GET \\S*continue=.*")) {
          furtherPages.incrementAndGet();
        } else if (text.contains("\"code\":410")) {
          expiries.incrementAndGet();
        }
        to.getOutputStream().write(text.replace("limit=500", "limit=001").getBytes(ISO_8859_1));
      }
    } catch (IOException broken) {
      // Closing both sockets has passed it on.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
