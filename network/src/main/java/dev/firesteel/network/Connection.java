package dev.firesteel.network;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The life of one socket. It starts in its {@link Opening}, is active once that has passed, and is
 * then over: at once if the peer leaves or errs, or after a last flush if this side closes it.
 */
final class Connection extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  /** How long a peer may take to read what was sent before a close. */
  private static final Duration FLUSH_LIMIT = Duration.ofSeconds(5);

  /** How long a peer may then take to close its own end. */
  private static final Duration GOODBYE_LIMIT = Duration.ofMillis(500);

  private final Channel channel;
  private final SocketChannel socket;
  private final String peerName;
  private final TransportConf conf;
  private final RpcHandler handler;
  private final Opening opening;
  private final FrameDecoder decoder = new FrameDecoder();
  private final Outbox outbox;
  private final TransportClient client;
  private final RequestHandler requests;
  private final AtomicInteger pauses = new AtomicInteger();
  private volatile boolean open = true;

  // The event loop alone touches these.
  private boolean active;
  private boolean over;
  private @Nullable Future<?> deadline;

  Connection(
      Channel channel,
      SocketChannel socket,
      String peerName,
      TransportConf conf,
      RpcHandler handler,
      Opening opening) {
    this.channel = channel;
    this.socket = socket;
    this.peerName = peerName;
    this.conf = conf;
    this.handler = handler;
    this.opening = opening;
    this.outbox = new Outbox(channel, conf.maxUnsentBytes());
    this.client = new TransportClient(this, conf);
    this.requests = new RequestHandler(this, client, handler);
    channel.pipeline().addLast("frames", decoder).addLast("connection", this);
  }

  String peerName() {
    return peerName;
  }

  Channel channel() {
    return channel;
  }

  /** Whether this is the second try at a server that turned down a plain connection. */
  boolean wasAskedForTls() {
    return opening instanceof Opening.Dialed dialed && dialed.askedForTls();
  }

  boolean isOpen() {
    return open;
  }

  void send(Outgoing frame) {
    if (!open) {
      frame.close();
    } else if (!outbox.offer(frame)) {
      open = false;
      String problem =
          "more than "
              + conf.maxUnsentBytes()
              + " bytes wait for it to read them ("
              + TransportConf.MAX_UNSENT_BYTES.key()
              + ")";
      execute(() -> abort(new IOException(problem)));
    }
  }

  void addPauses(int change) {
    pauses.addAndGet(change);
    if (channel.eventLoop().inEventLoop()) {
      updateReading();
    } else {
      execute(this::updateReading);
    }
  }

  /** Returns null if the event loop has ended, which it does only after its connections. */
  @Nullable Future<?> schedule(Runnable task, Duration delay) {
    try {
      long nanos = TimeUnit.NANOSECONDS.convert(delay);
      return channel.eventLoop().schedule(task, nanos, TimeUnit.NANOSECONDS);
    } catch (RejectedExecutionException loopHasEnded) {
      return null;
    }
  }

  void close() {
    open = false;
    execute(this::flushAndClose);
  }

  /** Closes on the event loop, and spends no time on a peer that has not authenticated. */
  void shutDown() {
    if (active) {
      flushAndClose();
    } else {
      channel.close();
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    CompletableFuture<Void> passed = opening.begin(client);
    if (!passed.isDone()) {
      deadline = schedule(this::timeOut, opening.timeLimit());
    }
    passed.whenComplete(
        (nothing, failure) -> {
          if (failure == null) {
            activate();
          } else {
            opening.failed(failure);
            flushAndClose();
          }
        });
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) throws ProtocolException {
    Frame frame = (Frame) message;
    if (frame instanceof Frame.RpcResponse response) {
      client.onResponse(response.requestId(), response.body());
    } else if (frame instanceof Frame.RpcFailure failure) {
      client.onFailure(failure.requestId(), new RemoteFailureException(failure.error()));
    } else if (active) {
      requests.serve(frame);
    } else if (!requests.serveHandshake(frame, opening)) {
      flushAndClose();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    abort(cause);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    end(closedException());
    setDeadline(null);
    outbox.close();
  }

  private void activate() {
    if (over) {
      return;
    }
    active = true;
    setDeadline(null);
    decoder.allowBodiesOf(conf.maxMessageBytes());
    // A bootstrap that wraps the bytes, as TLS does, has put its handler in front.
    if (channel.pipeline().first() == decoder) {
      outbox.allowShortcut(socket);
    }
    try {
      handler.channelActive(client);
      opening.succeeded(client);
    } catch (RuntimeException e) {
      opening.failed(e);
      abort(e);
    }
  }

  private void timeOut() {
    long millis = opening.timeLimit().toMillis();
    abort(new SocketTimeoutException("it did not finish the handshake in " + millis + " ms"));
  }

  private void abort(Throwable cause) {
    // A reset is how a peer's exit looks. Whoever minds hears of it through channelInactive.
    boolean reset = cause.getClass() == SocketException.class;
    if (!over && !reset) {
      LOG.warn("Closing the connection with {}: {}", peerName, cause.toString());
    }
    String reason = RemoteFailureException.describe(cause);
    end(new IOException("Connection with " + peerName + " closed: " + reason, cause));
    channel.close();
  }

  private void flushAndClose() {
    if (over) {
      return;
    }
    end(closedException());
    updateReading();
    setDeadline(schedule(this::giveUpFlushing, FLUSH_LIMIT));
    outbox.whenDrained(this::awaitGoodbye);
  }

  // Closing while the peer still writes would reset the connection, and lose our last bytes.
  private void awaitGoodbye() {
    if (channel.isActive() && channel instanceof DuplexChannel duplex) {
      setDeadline(schedule(channel::close, GOODBYE_LIMIT));
      duplex.shutdownOutput();
    } else {
      channel.close();
    }
  }

  private void giveUpFlushing() {
    LOG.warn("Dropping the last messages to {}, which does not read them.", peerName);
    channel.close();
  }

  private void end(IOException cause) {
    if (over) {
      return;
    }
    over = true;
    open = false;
    decoder.discardTheRest();
    client.onClosed(cause);
    if (active) {
      handler.channelInactive(client);
    } else {
      opening.failed(cause);
    }
  }

  private IOException closedException() {
    return new IOException("Connection with " + peerName + " closed");
  }

  private void updateReading() {
    channel.config().setAutoRead(over || pauses.get() <= 0);
  }

  private void setDeadline(@Nullable Future<?> next) {
    if (deadline != null) {
      deadline.cancel(false);
    }
    deadline = next;
  }

  private void execute(Runnable task) {
    try {
      channel.eventLoop().execute(task);
    } catch (RejectedExecutionException loopHasEnded) {
      open = false;
    }
  }
}
