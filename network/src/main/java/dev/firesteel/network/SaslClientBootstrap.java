package dev.firesteel.network;

import dev.firesteel.common.SecurityManager;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.cert.CertificateException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;

/**
 * Proves to a server that this process knows the secret, and has the server prove the same; off
 * loopback, inside {@link Tls}. Does nothing with authentication off.
 */
public final class SaslClientBootstrap implements TransportClientBootstrap {
  private final TransportConf conf;
  private final SecurityManager security;
  private final TlsPolicy policy;

  public SaslClientBootstrap(TransportConf conf, SecurityManager security) {
    this.conf = conf;
    this.security = security;
    this.policy = new TlsPolicy(conf.settings(), true);
  }

  @Override
  public CompletableFuture<Void> doBootstrap(TransportClient client) {
    if (!security.isAuthenticationEnabled()) {
      return CompletableFuture.completedFuture(null);
    }
    Channel channel = client.connection().channel();
    if (!client.connection().wasAskedForTls() && !policy.isRequiredWith(channel.remoteAddress())) {
      return authenticate(client, false);
    }
    return policy
        .tls()
        .startOn(channel)
        .exceptionallyCompose(failure -> CompletableFuture.failedFuture(noTls(client, failure)))
        .thenCompose(nothing -> authenticate(client, true));
  }

  private static IOException noTls(TransportClient client, Throwable cause) {
    String failed = "TLS with " + client + " failed (" + cause + "). ";
    return cause.getCause() instanceof CertificateException
        ? new AuthenticationException(failed + "Check spark.ssl.rpc.* at both ends.", cause)
        : new IOException(
            failed + "Is it a Firesteel RPC port, with spark.authenticate on?", cause);
  }

  private CompletableFuture<Void> authenticate(TransportClient client, boolean encrypted) {
    SecurityManager.Credentials credentials = security.credentials();
    try {
      String secret =
          encrypted
              ? policy.tls().bind(credentials.secret(), client.connection().channel())
              : credentials.secret();
      Exchange exchange =
          new Exchange(client, credentials.id(), DigestMd5.client(secret), encrypted);
      exchange.send(new byte[0]);
      return exchange.done;
    } catch (IOException e) {
      // A clause of its own would load SASL with this class, and so at every start.
      return CompletableFuture.failedFuture(
          e instanceof SaslException
              ? new AuthenticationException(
                  "This process cannot authenticate. " + e.getMessage(), e)
              : e);
    }
  }

  /** The server has turned down a plain connection. */
  static final class TlsRequired extends IOException {
    private static final long serialVersionUID = 1;

    TlsRequired() {
      super(TlsPolicy.REQUIRED);
    }
  }

  private final class Exchange {
    final TransportClient client;
    final String id;
    final SaslClient sasl;
    final boolean encrypted;
    final CompletableFuture<Void> done = new CompletableFuture<>();

    Exchange(TransportClient client, String id, SaslClient sasl, boolean encrypted) {
      this.client = client;
      this.id = id;
      this.sasl = sasl;
      this.encrypted = encrypted;
    }

    void send(byte[] token) {
      client
          .sendRpc(conf.networkTimeout(), new SaslMessage(id, token).encode())
          .whenComplete(
              (challenge, failure) -> {
                if (failure == null) {
                  answer(challenge);
                } else if (TlsPolicy.REQUIRED.equals(failure.getMessage())) {
                  done.completeExceptionally(new TlsRequired());
                } else if (DigestMd5.MISSING.equals(failure.getMessage())) {
                  done.completeExceptionally(
                      new AuthenticationException(
                          "The server " + client + " cannot authenticate. " + DigestMd5.MISSING,
                          failure));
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
              + "). Both ends need spark.authenticate on, and the same secret: the file"
              + " ~/.firesteel/secret, or spark.authenticate.secret or its .file."
              + (encrypted ? " Nothing between them may decrypt TLS." : ""),
          cause);
    }
  }
}
