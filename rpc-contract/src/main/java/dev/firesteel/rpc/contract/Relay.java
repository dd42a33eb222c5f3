package dev.firesteel.rpc.contract;

import dev.firesteel.common.Threads;
import dev.firesteel.rpc.RpcAddress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import javax.net.ServerSocketFactory;
import javax.net.SocketFactory;

/** Stands before a test's server, on its host, and keeps the bytes that pass. */
final class Relay implements AutoCloseable {
  private final RpcAddress target;
  private final SocketFactory back;
  private final ServerSocket listener;
  private final ByteArrayOutputStream traffic = new ByteArrayOutputStream();

  Relay(RpcAddress target) throws IOException {
    this(target, ServerSocketFactory.getDefault(), SocketFactory.getDefault());
  }

  Relay(RpcAddress target, ServerSocketFactory front, SocketFactory back) throws IOException {
    this.target = target;
    this.back = back;
    this.listener = front.createServerSocket(0, 0, InetAddress.getByName(target.host()));
    Threads.daemon("relay", this::accept).start();
  }

  RpcAddress address() {
    return new RpcAddress(target.host(), listener.getLocalPort());
  }

  String traffic() {
    return traffic.toString(StandardCharsets.ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() {
    try {
      while (true) {
        Socket near = listener.accept();
        Socket far = back.createSocket(target.host(), target.port());
        Threads.daemon("relay-out", () -> pass(near, far)).start();
        Threads.daemon("relay-back", () -> pass(far, near)).start();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void pass(Socket from, Socket to) {
    byte[] buffer = new byte[8192];
    try (from;
        to) {
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        traffic.write(buffer, 0, count);
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException closed) {
      // The other direction has ended.
    }
  }
}
