package dev.firesteel.network;

import java.nio.ByteBuffer;

/** Answers one request, once: now or later, from any thread, without blocking. */
public interface RpcResponder {
  /** Sends the slices as one body, without copying them first. Their bytes must not change. */
  void reply(ByteBuffer... body);

  /** The requester gets a {@link RemoteFailureException} with this message. */
  void fail(String message);
}
