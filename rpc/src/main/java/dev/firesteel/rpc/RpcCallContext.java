package dev.firesteel.rpc;

/**
 * Where a message came from, and the way to answer it: now or later, from any thread. The first
 * answer counts, and an answer to a message that came through {@code send} goes nowhere.
 */
public interface RpcCallContext {
  Peer sender();

  /** Answers the message that this context came with, which {@code request} has to be. */
  <R> void reply(Request<R> request, R value);

  /** Fails the ask. A remote sender gets the failure's message and nothing more. */
  void fail(Throwable failure);
}
