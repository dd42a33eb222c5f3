package dev.firesteel.core.data.storage;

import dev.firesteel.common.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Stands in front of a test's own block server, and spoils its replies once, at a chosen byte. */
public final class Relay implements AutoCloseable {
  public enum Fault {
    FLIP_BIT,
    DISCONNECT,
    FREEZE,
    DIE,
    /** Ends the connection, and the next {@link #REFUSALS} as well. */
    OUTAGE
  }

  public static final int REFUSALS = 2;

  private final BlockServerId server;
  private final Fault fault;
  private final long atByte;
  private final ServerSocket listener;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicLong relayed = new AtomicLong();
  private final AtomicInteger refused = new AtomicInteger();
  private final StringBuffer seen = new StringBuffer();
  private final AtomicBoolean struck = new AtomicBoolean();
  private volatile long nanosPerByte;

  public Relay(BlockServerId server, Fault fault, long atByte) throws IOException {
    this.server = server;
    this.fault = fault;
    this.atByte = atByte;
    listener = new ServerSocket(0, 8, InetAddress.getByName(server.host()));
    Threads.daemon("relay", this::accept).start();
  }

  /** A link that spoils nothing, and carries replies at this speed. */
  public static Relay throttling(BlockServerId server, int bytesPerSecond) throws IOException {
    Relay relay = new Relay(server, Fault.FREEZE, Long.MAX_VALUE);
    relay.nanosPerByte = 1_000_000_000L / bytesPerSecond;
    return relay;
  }

  public BlockServerId id() {
    return new BlockServerId(server.executorId(), server.host(), listener.getLocalPort());
  }

  public boolean hasStruck() {
    return struck.get();
  }

  public long relayedBytes() {
    return relayed.get();
  }

  /** The replies so far, a character for each byte. */
  public String seen() {
    return seen.toString();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        if (fault == Fault.OUTAGE && struck.get() && refused.getAndIncrement() < REFUSALS) {
          client.close();
          continue;
        }
        sockets.add(client);
        Socket upstream = new Socket(server.host(), server.port());
        sockets.add(upstream);
        client.setTcpNoDelay(true);
        Threads.daemon("relay-requests", () -> copy(client, upstream, false)).start();
        Threads.daemon("relay-replies", () -> copy(upstream, client, true)).start();
      }
    } catch (IOException closed) {
      close();
    }
  }

  private void copy(Socket from, Socket to, boolean replies) {
    byte[] buffer = new byte[16_384];
    try (from;
        to) {
      InputStream in = from.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        long end = replies ? relayed.addAndGet(count) : 0;
        if (replies) {
          seen.append(new String(buffer, 0, count, StandardCharsets.ISO_8859_1));
          TimeUnit.NANOSECONDS.sleep(count * nanosPerByte);
        }
        if (end > atByte && !struck.getAndSet(true)) {
          switch (fault) {
            case FLIP_BIT -> buffer[(int) (atByte - end + count)] ^= 1;
            case DISCONNECT, OUTAGE -> to.close();
            case DIE -> close();
            case FREEZE -> {}
          }
        }
        if (fault != Fault.FREEZE || !struck.get()) {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
    } catch (IOException | InterruptedException ended) {
      sockets.remove(from);
    }
  }

  @Override
  public void close() {
    try {
      listener.close();
      for (Socket socket : sockets) {
        socket.close();
      }
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
