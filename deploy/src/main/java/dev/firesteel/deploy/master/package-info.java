/**
 * The Master, which shares the Workers among applications and cluster-mode drivers. {@link
 * dev.firesteel.deploy.master.MasterState} decides, and {@link dev.firesteel.deploy.master.Master}
 * gives it a socket, a clock and a store. It may depend on {@code protocol}, {@code daemon}, {@code
 * recovery}, and the HTTP packages whose listeners it starts.
 */
package dev.firesteel.deploy.master;
