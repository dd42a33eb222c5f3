package dev.firesteel.deploy.daemon;

/** An HTTP listener that runs beside a Master or a Worker. */
public interface WebListener extends AutoCloseable {
  int port();

  /** Whether it speaks HTTPS. */
  boolean isSecure();

  @Override
  void close();
}
