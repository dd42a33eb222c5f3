package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Writes each kind of {@link Frame} up to its body: the length, the type and the fields. */
final class FrameHeaders {
  /** The longest header in front of a body. */
  static final int MAX_BYTES = Long.BYTES + 1 + Long.BYTES + Integer.BYTES;

  private static final int MAX_ERROR_CHARACTERS = 1000;

  private FrameHeaders() {}

  static ByteBuffer rpcRequest(long requestId, int bodySize) {
    return start(Frame.RPC_REQUEST, 12, bodySize).putLong(requestId).putInt(bodySize).flip();
  }

  static ByteBuffer rpcResponse(long requestId, int bodySize) {
    return start(Frame.RPC_RESPONSE, 12, bodySize).putLong(requestId).putInt(bodySize).flip();
  }

  static ByteBuffer oneWayMessage(int bodySize) {
    return start(Frame.ONE_WAY_MESSAGE, 4, bodySize).putInt(bodySize).flip();
  }

  static ByteBuffer rpcFailure(long requestId, String error) {
    byte[] text = error(error);
    return start(Frame.RPC_FAILURE, 8 + text.length, 0).putLong(requestId).put(text).flip();
  }

  static ByteBuffer chunkFetchFailure(long streamId, int chunkIndex, String error) {
    byte[] text = error(error);
    ByteBuffer out = start(Frame.CHUNK_FETCH_FAILURE, 12 + text.length, 0);
    return out.putLong(streamId).putInt(chunkIndex).put(text).flip();
  }

  static ByteBuffer streamRequest(String streamId) {
    byte[] id = string(streamId);
    return start(Frame.STREAM_REQUEST, id.length, 0).put(id).flip();
  }

  static ByteBuffer streamResponse(String streamId, long byteCount) {
    byte[] id = string(streamId);
    return start(Frame.STREAM_RESPONSE, id.length + 8, 0).put(id).putLong(byteCount).flip();
  }

  static ByteBuffer streamFailure(String streamId, String error) {
    byte[] id = string(streamId);
    byte[] text = error(error);
    return start(Frame.STREAM_FAILURE, id.length + text.length, 0).put(id).put(text).flip();
  }

  private static ByteBuffer start(byte type, int fieldBytes, int bodySize) {
    int headerBytes = Long.BYTES + 1 + fieldBytes;
    return ByteBuffer.allocate(headerBytes).putLong((long) headerBytes + bodySize).put(type);
  }

  // Cut short, so that a failure always fits the peer's limit on frames.
  private static byte[] error(String message) {
    return string(message.substring(0, Math.min(message.length(), MAX_ERROR_CHARACTERS)));
  }

  private static byte[] string(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return ByteBuffer.allocate(Integer.BYTES + bytes.length)
        .putInt(bytes.length)
        .put(bytes)
        .array();
  }
}
