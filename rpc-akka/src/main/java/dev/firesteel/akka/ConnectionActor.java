package dev.firesteel.akka;

import dev.firesteel.network.AuthenticationException;
import dev.firesteel.network.RemoteFailureException;
import dev.firesteel.rpc.RemotePeer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.cert.CertificateException;
import java.time.Duration;
import javax.security.sasl.SaslException;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Terminated;
import org.apache.pekko.io.Tcp;
import org.apache.pekko.io.TcpMessage;
import org.apache.pekko.util.ByteString;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The life of one socket: it authenticates, carries packets, and is then over, at once if the peer
 * leaves or errs, or after a last flush if this side closes it. Beside Pekko's events and a {@link
 * Signal}, it takes a {@code ByteBuffer} to send and an {@code IOException} to fail with.
 */
final class ConnectionActor extends AbstractActorWithTimers {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectionActor.class);
  private static final int HANDSHAKE_BYTES = 8 << 10;
  private static final Duration FLUSH_LIMIT = Duration.ofSeconds(5);
  private static final Duration GOODBYE_LIMIT = Duration.ofMillis(500);

  /** Pekko refuses a timer of more than 248 days. */
  private static final Duration LONGEST_TIMER = Duration.ofDays(200);

  private static final String ADVICE =
      " Both ends need the same spark.rpc, spark.authenticate and secret: the file"
          + " ~/.firesteel/secret, or spark.authenticate.secret or its .file.";

  enum Signal {
    DIAL,
    READ,
    CLOSE,
    GOODBYE_OVERDUE
  }

  private record Written(long totalBytes) implements Tcp.Event {}

  private final AkkaRpcEnv env;
  private final ActorConnection connection;
  private final Wire wire;
  private final SaslExchange sasl;
  private @Nullable ActorRef socket;
  private @Nullable RemotePeer peer;
  private boolean heard;
  private boolean writing;
  private boolean over;
  private boolean outputClosed;

  ConnectionActor(AkkaRpcEnv env, ActorConnection connection, Wire wire, SaslExchange sasl) {
    this.env = env;
    this.connection = connection;
    this.wire = wire;
    this.sasl = sasl;
  }

  @Override
  public Receive createReceive() {
    return receiveBuilder().matchAny(this::handleOrAbort).build();
  }

  @Override
  public void postStop() {
    env.markActorThread();
    end(closed());
    env.stopped(connection);
  }

  private void handleOrAbort(Object event) {
    env.markActorThread();
    try {
      handle(event);
      flush();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      abort(e);
    }
  }

  private void handle(Object event) throws IOException {
    if (event instanceof ByteBuffer frame) {
      wire.add(frame);
    } else if (event instanceof Tcp.Received received) {
      read(received.data());
    } else if (event instanceof Written written) {
      writing = false;
      connection.written(written.totalBytes());
    } else if (event == Signal.DIAL) {
      dial();
    } else if (event instanceof Tcp.Connected) {
      adopt(getSender());
    } else if (event == Signal.READ) {
      readMore();
    } else if (event == Signal.CLOSE) {
      close();
    } else if (event == Signal.GOODBYE_OVERDUE) {
      tell(TcpMessage.close());
    } else if (event instanceof IOException failure) {
      throw failure;
    } else if (event instanceof Tcp.CommandFailed failed) {
      String problem = "Cannot connect to " + connection + " (" + Acceptor.causeOf(failed) + ")";
      drop(socket == null ? new ConnectException(problem) : closed());
    } else if (event instanceof Terminated) {
      getContext().stop(getSelf());
    } else if (!(event instanceof Tcp.ConnectionClosed)) {
      throw new IllegalStateException("Nothing handles " + event);
    }
  }

  private void dial() {
    InetSocketAddress address =
        InetSocketAddress.createUnresolved(
            connection.address().host(), connection.address().port());
    Duration limit = ObjectUtils.min(env.conf().networkTimeout(), LONGEST_TIMER);
    Tcp.get(getContext().getSystem())
        .manager()
        .tell(TcpMessage.connect(address, null, Acceptor.SOCKET_OPTIONS, limit, true), getSelf());
    wire.add(connection.frame(sasl.greeting()));
  }

  private void adopt(ActorRef connected) {
    socket = getContext().watch(connected);
    tell(TcpMessage.register(getSelf()));
    readMore();
    Duration limit = sasl.isClient() ? env.conf().networkTimeout() : env.conf().handshakeTimeout();
    String late = "it did not finish the handshake in " + limit.toMillis() + " ms";
    setDeadline(new SocketTimeoutException(late), limit);
  }

  private void read(ByteString bytes) throws IOException {
    // Browsers, and spark-submit as it looks for the REST API, are not worth a warning.
    if (!heard && !sasl.isClient() && bytes.startsWith(ByteString.fromString("GET "), 0)) {
      drop(closed());
    }
    heard = true;
    if (!over) {
      wire.received(bytes);
    }
    for (Packet packet = nextPacket(); packet != null; packet = nextPacket()) {
      if (peer == null) {
        authenticate(packet);
      } else {
        deliver(packet, peer);
      }
    }
    readMore();
  }

  private @Nullable Packet nextPacket() throws IOException {
    int limit = peer == null ? HANDSHAKE_BYTES : env.conf().maxMessageBytes() + Wire.HEADER_BYTES;
    return over ? null : wire.nextPacket(limit);
  }

  private void readMore() {
    if (over || !connection.isPaused()) {
      tell(TcpMessage.resumeReading());
    }
  }

  private void authenticate(Packet packet) throws IOException {
    if (sasl.isClient() && packet instanceof Packet.Refused refused) {
      throw new SaslException(refused.reason().lines().findFirst().orElse(""));
    }
    if (!(packet instanceof Packet.Token token)) {
      throw new ProtocolException("Nothing is served before authentication.");
    }
    try {
      sasl.answer(token).ifPresent(answer -> wire.add(connection.frame(answer)));
    } catch (SaslException e) {
      if (sasl.isClient()) {
        throw e;
      }
      LOG.warn("Refusing {}: {}", connection, e.getMessage());
      wire.add(connection.frame(new Packet.Refused(RemoteFailureException.describe(e))));
      endAfterFlush();
    }
    if (sasl.isComplete()) {
      getTimers().cancelAll();
      peer = env.authenticated(connection);
      connection.peer().complete(peer);
    }
  }

  private void deliver(Packet packet, RemotePeer from) throws ProtocolException {
    if (packet instanceof Packet.OneWay message) {
      from.receive(ByteBuffer.wrap(message.body()));
    } else if (packet instanceof Packet.Call call) {
      from.receive(ByteBuffer.wrap(call.body()), connection.responder(call.id()));
    } else if (packet instanceof Packet.Answer answer) {
      ByteBuffer body = ByteBuffer.wrap(answer.body());
      connection.pendingCall(answer.id()).ifPresent(reply -> reply.complete(body));
    } else if (packet instanceof Packet.Failed failed) {
      IOException failure = new RemoteFailureException(failed.message());
      connection.pendingCall(failed.id()).ifPresent(reply -> reply.completeExceptionally(failure));
    } else {
      throw new ProtocolException("The peer has authenticated already.");
    }
  }

  private void flush() throws IOException {
    if (socket == null || writing || outputClosed) {
      return;
    }
    ByteString bytes = wire.nextWrite();
    if (!bytes.isEmpty()) {
      writing = true;
      tell(TcpMessage.write(bytes, new Written(wire.takenBytes())));
    } else if (over) {
      // Closing while the peer still writes would reset the connection, and lose our last bytes.
      outputClosed = true;
      tell(TcpMessage.confirmedClose());
      setDeadline(Signal.GOODBYE_OVERDUE, GOODBYE_LIMIT);
    }
  }

  private void close() {
    if (peer == null) {
      drop(new IOException("Connection with " + connection + " closed"));
    } else if (!over) {
      endAfterFlush();
    }
  }

  private void endAfterFlush() {
    end(closed());
    readMore();
    setDeadline(new SocketTimeoutException("it does not read the last messages"), FLUSH_LIMIT);
  }

  private void abort(Throwable cause) {
    String reason = RemoteFailureException.describe(cause);
    String advice = peer == null ? "." + ADVICE : "";
    if (peer != null || !sasl.isClient()) {
      LOG.warn("Closing the connection with {}: {}{}", connection, reason, advice);
    }
    String failed = "Authentication with " + connection + " failed (" + reason + ").";
    if (ExceptionUtils.indexOfType(cause, CertificateException.class) >= 0) {
      drop(new AuthenticationException(failed + " Check spark.ssl.rpc.* at both ends.", cause));
    } else if (cause instanceof SaslException) {
      drop(new AuthenticationException(failed + ADVICE, cause));
    } else {
      drop(new IOException("Connection with " + connection + " closed: " + reason + advice, cause));
    }
  }

  private void drop(IOException cause) {
    end(cause);
    outputClosed = true;
    if (socket == null) {
      getContext().stop(getSelf());
    } else {
      tell(TcpMessage.abort());
    }
  }

  private void end(IOException cause) {
    if (over) {
      return;
    }
    over = true;
    connection.ended(cause);
    if (peer != null) {
      peer.disconnected();
    }
  }

  private IOException closed() {
    String when = peer == null ? " during the handshake." + ADVICE : "";
    return new IOException("Connection with " + connection + " closed" + when);
  }

  private void setDeadline(Object event, Duration delay) {
    getTimers().startSingleTimer("deadline", event, ObjectUtils.min(delay, LONGEST_TIMER));
  }

  private void tell(Tcp.Command command) {
    if (socket != null) {
      socket.tell(command, getSelf());
    }
  }
}
