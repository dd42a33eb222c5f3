package dev.firesteel.rpc;

/** Tells a peer whether an endpoint is running here, with the protocol that the peer expects. */
final class RpcEndpointVerifier implements RpcEndpoint<RpcEndpointVerifier.CheckExistence> {
  static final String NAME = "endpoint-verifier";
  static final Protocol<CheckExistence> PROTOCOL = Protocol.of(CheckExistence.class);

  record CheckExistence(String name, int fingerprint) implements Request<Verdict> {}

  enum Verdict {
    FOUND,
    MISSING,
    OTHER_PROTOCOL
  }

  private final Dispatcher dispatcher;

  RpcEndpointVerifier(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  @Override
  public void receive(CheckExistence check, RpcCallContext call) {
    Inbox<?> inbox = dispatcher.find(check.name());
    if (inbox == null || inbox.isStopped()) {
      call.reply(check, Verdict.MISSING);
    } else if (inbox.protocol().fingerprint() != check.fingerprint()) {
      call.reply(check, Verdict.OTHER_PROTOCOL);
    } else {
      call.reply(check, Verdict.FOUND);
    }
  }
}
