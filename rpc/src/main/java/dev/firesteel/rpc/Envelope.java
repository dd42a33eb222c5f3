package dev.firesteel.rpc;

import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** What surrounds a message in a frame: the format's version and the endpoint's name come first. */
final class Envelope {
  private static final int VERSION = 1;
  private static final int SASL_TAG = 0xEA;

  private Envelope() {}

  static ByteBuffer seal(String endpoint, Protocol<?> protocol, Object message, int maxBytes) {
    WireOutput out = new WireOutput(maxBytes);
    out.writeByte(VERSION);
    out.writeString(endpoint);
    protocol.write(message, out);
    return out.toBuffer();
  }

  /** Returns the endpoint's name, and leaves the input at the message. */
  static String open(WireInput in) throws ProtocolException {
    int version = in.readByte();
    if (version == SASL_TAG) {
      throw new ProtocolException(
          "This server expects no handshake here; is its authentication off?");
    } else if (version != VERSION) {
      throw new ProtocolException(
          "This is not a message of Firesteel's RPC format "
              + VERSION
              + ". Both ends have to run the same release.");
    }
    return in.readString();
  }
}
