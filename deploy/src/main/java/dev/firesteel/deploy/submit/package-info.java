/**
 * spark-submit's side of cluster deploy mode on a standalone cluster, over RPC or REST. It may
 * depend on rest, http, daemon and protocol.
 */
package dev.firesteel.deploy.submit;
