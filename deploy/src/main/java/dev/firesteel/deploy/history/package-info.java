/** The history server's command line. It may depend on {@code daemon}. */
package dev.firesteel.deploy.history;
