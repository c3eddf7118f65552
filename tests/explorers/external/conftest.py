from tests.device.fixtures import adb_server, clock, device, phone, proxy, stage  # noqa: F401
