import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Hive's own Metastore and Thrift server. Its usual launcher listens on every address. */
public class LoopbackMetastore {
  public static void main(String[] args) throws Exception {
    var conf = new HiveConf(HiveMetaStore.HMSHandler.class);
    // Iceberg commits under Hive's locks, which need these tables.
    TxnDbUtil.prepDb(conf);
    var handler = RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
    var server = new TThreadPoolServer.Args(new TServerSocket(address));
    new TThreadPoolServer(server.processor(new TSetIpAddressProcessor<>(handler))).serve();
  }
}
