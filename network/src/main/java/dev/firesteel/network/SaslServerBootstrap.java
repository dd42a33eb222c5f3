package dev.firesteel.network;

import dev.firesteel.common.SecurityManager;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/** Lets in only peers that prove they know a secret. Lets in everybody with authentication off. */
public final class SaslServerBootstrap implements TransportServerBootstrap {
  private final TransportConf conf;
  private final SecurityManager security;

  public SaslServerBootstrap(TransportConf conf, SecurityManager security) {
    this.conf = conf;
    this.security = security;
  }

  @Override
  public Duration timeLimit() {
    return conf.handshakeTimeout();
  }

  @Override
  public Handshake begin(TransportClient client) {
    return new SaslHandshake(security);
  }

  private static final class SaslHandshake implements Handshake {
    private final SecurityManager security;
    private @Nullable SaslServer server;

    SaslHandshake(SecurityManager security) {
      this.security = security;
    }

    @Override
    public ByteBuffer respond(ByteBuffer request) throws IOException {
      SaslMessage message = SaslMessage.decode(request);
      if (server == null) {
        String secret =
            security
                .secretOf(message.id())
                .orElseThrow(() -> new SaslException("This server does not accept the peer's id."));
        server = DigestMd5.server(secret);
      }
      try {
        return ByteBuffer.wrap(server.evaluateResponse(message.token()));
      } catch (SaslException | RuntimeException e) {
        // The JDK's parser lets unchecked exceptions out. Its messages may quote the token, and a
        // stranger's text does not belong in a log.
        boolean mismatch = String.valueOf(e.getMessage()).endsWith("Mismatched response.");
        throw new SaslException(
            mismatch ? "Wrong secret. Mismatched response." : "The SASL token is malformed.", e);
      }
    }

    @Override
    public boolean isComplete() {
      return !security.isAuthenticationEnabled() || (server != null && server.isComplete());
    }
  }
}
