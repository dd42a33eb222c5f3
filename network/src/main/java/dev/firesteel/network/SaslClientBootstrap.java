package dev.firesteel.network;

import dev.firesteel.common.SecurityManager;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;

/**
 * Proves to a server that this process knows the secret, and has the server prove the same. Does
 * nothing with authentication off.
 */
public final class SaslClientBootstrap implements TransportClientBootstrap {
  private final TransportConf conf;
  private final SecurityManager security;

  public SaslClientBootstrap(TransportConf conf, SecurityManager security) {
    this.conf = conf;
    this.security = security;
  }

  @Override
  public CompletableFuture<Void> doBootstrap(TransportClient client) {
    if (!security.isAuthenticationEnabled()) {
      return CompletableFuture.completedFuture(null);
    }
    SecurityManager.Credentials credentials = security.credentials();
    try {
      Exchange exchange =
          new Exchange(client, credentials.id(), DigestMd5.client(credentials.secret()));
      exchange.send(new byte[0]);
      return exchange.done;
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private final class Exchange {
    final TransportClient client;
    final String id;
    final SaslClient sasl;
    final CompletableFuture<Void> done = new CompletableFuture<>();

    Exchange(TransportClient client, String id, SaslClient sasl) {
      this.client = client;
      this.id = id;
      this.sasl = sasl;
    }

    void send(byte[] token) {
      client
          .sendRpc(conf.networkTimeout(), new SaslMessage(id, token).encode())
          .whenComplete(
              (challenge, failure) -> {
                if (failure == null) {
                  answer(challenge);
                } else if (failure instanceof RemoteFailureException) {
                  done.completeExceptionally(refusal(failure));
                } else if (failure instanceof TimeoutException) {
                  done.completeExceptionally(new SocketTimeoutException(failure.getMessage()));
                } else {
                  done.completeExceptionally(failure);
                }
              });
    }

    void answer(ByteBuffer challenge) {
      byte[] token = new byte[challenge.remaining()];
      challenge.get(token);
      try {
        byte[] response = sasl.evaluateChallenge(token);
        if (sasl.isComplete()) {
          done.complete(null);
        } else {
          send(response);
        }
      } catch (SaslException | RuntimeException e) {
        done.completeExceptionally(refusal(e));
      }
    }

    AuthenticationException refusal(Throwable cause) {
      String reason = RemoteFailureException.describe(cause).lines().findFirst().orElse("");
      return new AuthenticationException(
          "Authentication with "
              + client
              + " failed ("
              + reason
              + "). Both ends need the same "
              + SecurityManager.AUTHENTICATE.key()
              + " and "
              + SecurityManager.SECRET.key()
              + ".",
          cause);
    }
  }
}
