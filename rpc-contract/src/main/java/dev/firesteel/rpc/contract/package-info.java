/**
 * The promises of docs/rpc.md, as JUnit tests. Extend {@link
 * dev.firesteel.rpc.contract.RpcEnvContract} to run them. Uses only what {@code rpc} makes public.
 */
package dev.firesteel.rpc.contract;
