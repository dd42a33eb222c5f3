package dev.firesteel.network;

import dev.firesteel.common.Encryption;
import dev.firesteel.common.Secrets;
import dev.firesteel.common.Settings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * The TLS 1.3 of servers or of clients. Loading this class is what loads the JDK's TLS.
 *
 * <p>Nobody need vouch for a server's certificate. Both ends mix it into the secret that they then
 * prove to each other, so whoever ends TLS in the middle, with another certificate, fails the
 * proof. This is the server end point binding of RFC 5929.
 */
public final class Tls {
  private static final List<String> SUITES =
      List.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256");

  private final SSLContext context;
  private final SSLParameters parameters = new SSLParameters();
  private final boolean client;

  public Tls(Settings settings, boolean client) {
    this.client = client;
    TrustManager[] trust = {new LeftToTheSecret()};
    List<String> suites = SUITES;
    if (settings.get(Encryption.RPC_CERTIFICATES)) {
      Certificates own = new Certificates(settings, "rpc");
      context = client ? own.context(trust) : own.serverContext();
      String[] allowed = own.parameters(context).getCipherSuites();
      suites =
          allowed == null ? SUITES : SUITES.stream().filter(List.of(allowed)::contains).toList();
      if (suites.isEmpty()) {
        throw own.unusable("RPC uses TLS 1.3, so enabledAlgorithms needs one of " + SUITES, null);
      }
    } else {
      try {
        context = SSLContext.getInstance("TLS");
        context.init(client ? null : KeyFiles.managers(SelfSigned.generate()), trust, null);
      } catch (IOException | GeneralSecurityException e) {
        throw new IllegalStateException("This JVM cannot set up TLS: " + e, e);
      }
    }
    parameters.setProtocols(new String[] {"TLSv1.3"});
    parameters.setCipherSuites(suites.toArray(new String[0]));
  }

  /** For one connection. */
  public SSLEngine newEngine() {
    // An engine that is not told its peer resumes no session, so each handshake shows a
    // certificate.
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(client);
    engine.setSSLParameters(parameters);
    return engine;
  }

  /** Encrypts a channel on which nothing has passed yet. The result is the handshake's. */
  CompletableFuture<Void> startOn(Channel channel) {
    Handler handler = new Handler(newEngine());
    CompletableFuture<Void> done = new CompletableFuture<>();
    handler
        .handshakeFuture()
        .addListener(
            handshake -> {
              if (handshake.isSuccess()) {
                done.complete(null);
              } else {
                done.completeExceptionally(handshake.cause());
              }
            });
    channel.config().setAllocator(new UnpooledByteBufAllocator(false));
    channel.pipeline().addFirst("tls", handler);
    return done;
  }

  String bind(String secret, Channel channel) throws SSLException {
    return bind(secret, channel.pipeline().get(Handler.class).engine());
  }

  /** The secret to prove on a connection whose handshake is done. */
  public static String bind(String secret, SSLEngine engine) throws SSLException {
    SSLSession session = engine.getSession();
    Certificate[] chain =
        engine.getUseClientMode() ? session.getPeerCertificates() : session.getLocalCertificates();
    if (chain == null) {
      throw new SSLException("The TLS session has no certificate.");
    }
    try {
      byte[] fingerprint = MessageDigest.getInstance("SHA-256").digest(chain[0].getEncoded());
      return Secrets.derive(secret, "\0TLS " + HexFormat.of().formatHex(fingerprint));
    } catch (GeneralSecurityException e) {
      throw new SSLException(e);
    }
  }

  private static final class Handler extends SslHandler {
    private static final long CLOSE_NOTIFY_MILLIS = 100;

    Handler(SSLEngine engine) {
      super(engine);
      setHandshakeTimeoutMillis(0); // The connection's opening has a limit of its own.
      setCloseNotifyFlushTimeoutMillis(CLOSE_NOTIFY_MILLIS);
    }

    // It would hold on to the loop's shared buffer whenever a read ends inside a record.
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
      ByteBuf shared = (ByteBuf) message;
      ByteBuf own;
      try {
        own = context.alloc().heapBuffer(shared.readableBytes()).writeBytes(shared);
      } finally {
        shared.release();
      }
      super.channelRead(context, own);
    }
  }

  private static final class LeftToTheSecret implements X509TrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      throw new CertificateException("Clients prove the secret, and show no certificate.");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
