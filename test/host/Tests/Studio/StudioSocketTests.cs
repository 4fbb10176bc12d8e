#if UNITY_EDITOR
using System.Net;
using System.Net.Sockets;
using NUnit.Framework;
using PuerFsm.Editor;

namespace PuerFsm.HostTests
{
    public class StudioSocketTests
    {
        [Test]
        public void AServerThatTakesNothingCostsSamplesFirstAndThenTheConnection()
        {
            using var deaf = new TcpListener(IPAddress.Loopback, 0);
            deaf.Start();
            using var socket = new StudioSocket(((IPEndPoint)deaf.LocalEndpoint).Port);
            string padding = new(' ', 100_000);
            for (int i = 0; i < 1000; i++)
                socket.Send("{\"is\":\"sample\"}" + padding);
            int thinned = socket.Unsent;
            Assert.That(thinned, Is.InRange(StudioSocket.DropSamplesAt, 2 * StudioSocket.DropSamplesAt));

            socket.Send("{\"is\":\"news\"}");
            Assert.That(socket.Unsent, Is.GreaterThan(thinned));
            for (int i = 0; i < 1000; i++)
                socket.Send("{\"is\":\"news\"}" + padding);
            Assert.That(socket.IsClosed);
            Assert.That(socket.Unsent, Is.LessThanOrEqualTo(StudioSocket.CloseAt));
        }
    }
}
#endif
