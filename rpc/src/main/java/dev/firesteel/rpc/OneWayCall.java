package dev.firesteel.rpc;

/** The context of a message whose sender waits for nothing. */
record OneWayCall(Peer sender) implements RpcCallContext {
  @Override
  public <R> void reply(Request<R> request, R value) {}

  @Override
  public void fail(Throwable failure) {}
}
