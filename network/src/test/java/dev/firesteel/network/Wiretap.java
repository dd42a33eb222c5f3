package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.firesteel.common.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ServerSocketFactory;
import javax.net.SocketFactory;

/** A relay in front of a test's own server, which keeps all that passes in either direction. */
public final class Wiretap implements AutoCloseable {
  private final ServerSocket listener;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final StringBuffer seen = new StringBuffer();

  public Wiretap(int serverPort) throws IOException {
    this(serverPort, ServerSocketFactory.getDefault(), SocketFactory.getDefault());
  }

  /** With the factories of TLS, it decrypts on one side and encrypts again on the other. */
  Wiretap(int serverPort, ServerSocketFactory front, SocketFactory back) throws IOException {
    listener = front.createServerSocket(0, 8, InetAddress.getLoopbackAddress());
    Threads.daemon("wiretap", () -> accept(serverPort, back)).start();
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String seen() {
    return seen.toString();
  }

  private void accept(int serverPort, SocketFactory back) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = back.createSocket(InetAddress.getLoopbackAddress(), serverPort);
        sockets.addAll(List.of(client, server));
        Threads.daemon("wiretap-up", () -> copy(client, server)).start();
        Threads.daemon("wiretap-down", () -> copy(server, client)).start();
      }
    } catch (IOException closed) {
      seen.append("\n");
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[65_536];
    try (from;
        to) {
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        seen.append(new String(buffer, 0, count, ISO_8859_1));
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException ended) {
      sockets.remove(from);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
