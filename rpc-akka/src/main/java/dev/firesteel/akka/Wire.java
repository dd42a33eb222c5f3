package dev.firesteel.akka;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_TASK;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.apache.pekko.util.ByteString;
import org.apache.pekko.util.ByteStringBuilder;
import org.jspecify.annotations.Nullable;

/** Turns packets into a socket's bytes and back, through TLS if there is an engine. */
final class Wire {
  /** What a packet may add to its body: a tag, an id and a count. */
  static final int HEADER_BYTES = 32;

  private static final int WRITE_BYTES = 256 << 10;

  /** More than a TLS record holds. */
  private static final int SCRATCH_BYTES = 32 << 10;

  private final @Nullable SSLEngine tls;
  private final ByteBuffer scratch = ByteBuffer.allocate(SCRATCH_BYTES);
  private final Queue<ByteBuffer> unwritten = new ArrayDeque<>();
  private final ByteStringBuilder output = new ByteStringBuilder();
  private long takenBytes;
  private boolean peerSaidGoodbye;
  private ByteString encrypted = ByteString.emptyByteString();
  private ByteString plain = ByteString.emptyByteString();

  Wire(@Nullable SSLEngine tls) {
    this.tls = tls;
  }

  /** A packet after its length. Any thread may call this. */
  static ByteBuffer frame(Packet packet) {
    ByteBuffer body = Packet.PROTOCOL.encode(packet, Integer.MAX_VALUE - HEADER_BYTES);
    int length = body.remaining();
    return ByteBuffer.allocate(Integer.BYTES + length).putInt(length).put(body).flip();
  }

  static byte[] bytesOf(ByteBuffer... slices) {
    ByteBuffer all =
        ByteBuffer.allocate(Arrays.stream(slices).mapToInt(ByteBuffer::remaining).sum());
    for (ByteBuffer slice : slices) {
      all.put(slice.duplicate());
    }
    return all.array();
  }

  void add(ByteBuffer frame) {
    unwritten.add(frame);
  }

  /** How many bytes of frames have left the queue so far. */
  long takenBytes() {
    return takenBytes;
  }

  /** Empty if nothing waits, or while TLS's handshake needs the peer. */
  ByteString nextWrite() throws SSLException {
    while (!unwritten.isEmpty() && output.length() < WRITE_BYTES) {
      ByteBuffer frame = unwritten.element();
      int before = frame.remaining();
      boolean moved = tls == null ? copy(frame) : wrap(tls, frame);
      takenBytes += before - frame.remaining();
      if (!frame.hasRemaining()) {
        unwritten.remove();
      } else if (!moved) {
        break;
      }
    }
    ByteString bytes = output.result();
    output.clear();
    return bytes;
  }

  void received(ByteString bytes) throws SSLException {
    plain = plain.concat(tls == null ? bytes : unwrap(tls, bytes));
  }

  /** Returns null until a whole packet has arrived. */
  @Nullable Packet nextPacket(int maxBytes) throws IOException {
    Packet packet = wholePacket(maxBytes);
    if (packet == null && peerSaidGoodbye) {
      throw new EOFException("The peer has ended TLS");
    }
    return packet;
  }

  private @Nullable Packet wholePacket(int maxBytes) throws IOException {
    if (plain.length() < Integer.BYTES) {
      return null;
    }
    int length = plain.take(Integer.BYTES).toByteBuffer().getInt();
    if (length < 0 || length > maxBytes) {
      throw new ProtocolException("A packet claims " + length + " bytes, of at most " + maxBytes);
    }
    if (plain.length() - Integer.BYTES < length) {
      return null;
    }
    ByteBuffer body = plain.slice(Integer.BYTES, Integer.BYTES + length).toByteBuffer();
    plain = plain.drop(Integer.BYTES + length);
    return Packet.PROTOCOL.decode(body);
  }

  private boolean copy(ByteBuffer frame) {
    int count = Math.min(frame.remaining(), WRITE_BYTES);
    output.putBytes(frame.array(), frame.position(), count);
    frame.position(frame.position() + count);
    return true;
  }

  private boolean wrap(SSLEngine engine, ByteBuffer source) throws SSLException {
    boolean moved = settle(engine, engine.wrap(source, scratch.clear()));
    output.putBytes(scratch.array(), 0, scratch.position());
    return moved;
  }

  private ByteString unwrap(SSLEngine engine, ByteString bytes) throws SSLException {
    ByteBuffer source = encrypted.concat(bytes).toByteBuffer();
    ByteStringBuilder decrypted = new ByteStringBuilder();
    for (boolean moved = true; moved; ) {
      if (engine.getHandshakeStatus() == NEED_WRAP) {
        moved = wrap(engine, ByteBuffer.allocate(0));
      } else {
        SSLEngineResult result = engine.unwrap(source, scratch.clear());
        // The packets before a goodbye are still to be read: one may say why the peer goes.
        peerSaidGoodbye = result.getStatus() == SSLEngineResult.Status.CLOSED;
        moved = !peerSaidGoodbye && settle(engine, result);
        decrypted.putBytes(scratch.array(), 0, scratch.position());
      }
    }
    encrypted = ByteString.fromByteBuffer(source);
    return decrypted.result();
  }

  /** Runs what the engine has left to do, and says whether it got any further. */
  private static boolean settle(SSLEngine engine, SSLEngineResult result) throws SSLException {
    if (result.getStatus() == SSLEngineResult.Status.CLOSED
        || result.getStatus() == SSLEngineResult.Status.BUFFER_OVERFLOW) {
      throw new SSLException("TLS cannot go on: " + result.getStatus());
    }
    for (Runnable task = engine.getDelegatedTask();
        task != null;
        task = engine.getDelegatedTask()) {
      task.run();
    }
    return result.bytesConsumed() + result.bytesProduced() > 0
        || result.getHandshakeStatus() == NEED_TASK;
  }
}
