package dev.firesteel.akka;

import dev.firesteel.akka.Packet.Token;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.network.DigestMd5;
import dev.firesteel.network.Tls;
import java.io.IOException;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/**
 * One end's proof that it knows the secret, bound to the connection's TLS. With authentication off
 * there is no TLS, and each end sends one empty token.
 */
final class SaslExchange {
  private final SecurityManager security;
  private final SecurityManager.Credentials own;
  private final @Nullable SSLEngine tls;
  private final boolean isClient;
  private @Nullable SaslClient client;
  private @Nullable SaslServer server;
  private boolean complete;

  SaslExchange(SecurityManager security, @Nullable SSLEngine tls, boolean isClient) {
    this.security = security;
    this.own = security.credentials();
    this.tls = tls;
    this.isClient = isClient;
  }

  boolean isClient() {
    return isClient;
  }

  boolean isComplete() {
    return complete;
  }

  /** A client speaks first. */
  Token greeting() {
    return new Token(own.id(), new byte[0]);
  }

  /** Throws if the peer has failed the proof. */
  Optional<Token> answer(Token token) throws IOException {
    if (tls == null) {
      complete = true;
      return isClient ? Optional.empty() : Optional.of(new Token("", new byte[0]));
    }
    return isClient ? answerServer(token, tls) : Optional.of(answerClient(token, tls));
  }

  private Optional<Token> answerServer(Token token, SSLEngine engine) throws IOException {
    if (client == null) {
      client = DigestMd5.client(Tls.bind(own.secret(), engine));
    }
    byte[] response = client.evaluateChallenge(token.bytes());
    complete = client.isComplete();
    return complete ? Optional.empty() : Optional.of(new Token(own.id(), response));
  }

  private Token answerClient(Token token, SSLEngine engine) throws IOException {
    if (server == null) {
      String secret =
          security
              .secretOf(token.id())
              .orElseThrow(() -> new SaslException("This server does not accept the peer's id."));
      server = DigestMd5.server(Tls.bind(secret, engine));
    }
    byte[] challenge = DigestMd5.respond(server, token.bytes());
    complete = server.isComplete();
    return new Token("", challenge);
  }
}
