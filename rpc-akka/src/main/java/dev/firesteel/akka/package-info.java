/**
 * {@code spark.rpc=akka}: an RpcEnv whose connections are Apache Pekko actors. It uses Pekko's TCP,
 * and not its remoting, which has no shared secret and lets a peer name classes. Depends on {@code
 * rpc}, and on {@code network} for TLS and SASL.
 */
package dev.firesteel.akka;
