package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.firesteel.common.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.input.TeeInputStream;

/** Stands at a second loopback address for the same port of the first, and records what passes. */
final class Detour implements AutoCloseable {
  static final String ADDRESS = "127.0.0.2";

  private final ServerSocket listener;
  private final ByteArrayOutputStream recording = new ByteArrayOutputStream();

  Detour() throws IOException {
    // A port that is free at the first address too.
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      listener = new ServerSocket(free.getLocalPort(), 0, InetAddress.getByName(ADDRESS));
    }
    inBackground(
        () -> {
          while (true) {
            Socket near = listener.accept();
            Socket far = new Socket("127.0.0.1", port());
            inBackground(() -> pass(near, far));
            inBackground(() -> pass(far, near));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  String seen() {
    return recording.toString(ISO_8859_1);
  }

  private void pass(Socket from, Socket to) throws IOException {
    try (to) {
      new TeeInputStream(from.getInputStream(), recording).transferTo(to.getOutputStream());
    }
  }

  /** The work ends with an exception when its socket is closed, which the task swallows. */
  private static void inBackground(Work work) {
    Threads.daemon(
            "detour",
            new FutureTask<>(
                () -> {
                  work.run();
                  return null;
                }))
        .start();
  }

  private interface Work {
    void run() throws IOException;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
