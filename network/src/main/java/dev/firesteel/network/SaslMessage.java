package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** The body of a client's handshake request. The server answers with a bare token. */
record SaslMessage(String id, byte[] token) {
  private static final byte TAG = (byte) 0xEA;

  static SaslMessage decode(ByteBuffer in) throws ProtocolException {
    if (!in.hasRemaining() || in.get() != TAG) {
      throw new ProtocolException(
          "Expected SaslMessage: this server requires authentication. Leave spark.authenticate on,"
              + " and set spark.authenticate.secret to the server's secret.");
    }
    try {
      return new SaslMessage(new String(Frame.countedBytes(in), UTF_8), Frame.countedBytes(in));
    } catch (BufferUnderflowException e) {
      throw new ProtocolException("A SaslMessage ends too soon");
    }
  }

  ByteBuffer encode() {
    byte[] idBytes = id.getBytes(UTF_8);
    ByteBuffer out = ByteBuffer.allocate(1 + 2 * Integer.BYTES + idBytes.length + token.length);
    return out.put(TAG).putInt(idBytes.length).put(idBytes).putInt(token.length).put(token).flip();
  }
}
