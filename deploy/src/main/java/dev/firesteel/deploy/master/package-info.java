/**
 * The Master, which shares the Workers' cores and memory among applications. {@link
 * dev.firesteel.deploy.master.MasterState} decides, and {@link dev.firesteel.deploy.master.Master}
 * gives it a socket and a clock. It may depend on {@code protocol} and {@code daemon}.
 */
package dev.firesteel.deploy.master;
