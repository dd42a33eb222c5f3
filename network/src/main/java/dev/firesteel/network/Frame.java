package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** What arrives on a connection. {@link FrameHeaders} writes the same layouts. */
sealed interface Frame {
  byte CHUNK_FETCH_REQUEST = 0;
  byte CHUNK_FETCH_FAILURE = 2;
  byte RPC_REQUEST = 3;
  byte RPC_RESPONSE = 4;
  byte RPC_FAILURE = 5;
  byte STREAM_REQUEST = 6;
  byte STREAM_RESPONSE = 7;
  byte STREAM_FAILURE = 8;
  byte ONE_WAY_MESSAGE = 9;

  record ChunkFetchRequest(long streamId, int chunkIndex) implements Frame {}

  record RpcRequest(long requestId, ByteBuffer body) implements Frame {}

  record RpcResponse(long requestId, ByteBuffer body) implements Frame {}

  record RpcFailure(long requestId, String error) implements Frame {}

  record StreamRequest(String streamId) implements Frame {}

  record StreamResponse(String streamId, long byteCount) implements Frame {}

  /** Some of the raw bytes that follow a {@link StreamResponse}. */
  record StreamBytes(ByteBuffer bytes) implements Frame {}

  record StreamFailure(String streamId, String error) implements Frame {}

  record OneWayMessage(ByteBuffer body) implements Frame {}

  /** Reads all that follows a frame's length. */
  static Frame parse(ByteBuffer in) throws ProtocolException {
    byte type = in.get();
    try {
      return switch (type) {
        case CHUNK_FETCH_REQUEST -> new ChunkFetchRequest(in.getLong(), in.getInt());
        case RPC_REQUEST -> new RpcRequest(in.getLong(), body(in));
        case RPC_RESPONSE -> new RpcResponse(in.getLong(), body(in));
        case RPC_FAILURE -> new RpcFailure(in.getLong(), string(in));
        case STREAM_REQUEST -> new StreamRequest(string(in));
        case STREAM_RESPONSE -> new StreamResponse(string(in), in.getLong());
        case STREAM_FAILURE -> new StreamFailure(string(in), string(in));
        case ONE_WAY_MESSAGE -> new OneWayMessage(body(in));
        default -> throw new ProtocolException("Frames of type " + type + " are not supported");
      };
    } catch (BufferUnderflowException e) {
      throw new ProtocolException("A frame of type " + type + " ends too soon");
    }
  }

  /** Reads a byte count and that many bytes, or throws {@link BufferUnderflowException}. */
  static byte[] countedBytes(ByteBuffer in) {
    int count = in.getInt();
    if (count < 0 || count > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }

  private static String string(ByteBuffer in) {
    return new String(countedBytes(in), UTF_8);
  }

  // As in Spark, the frame's length decides where a body ends, and its size field is skipped.
  private static ByteBuffer body(ByteBuffer in) {
    in.getInt();
    return in.slice();
  }
}
