pragma solidity ^0.8.20;

contract Runner {
    address owner = msg.sender;
    mapping(bytes32 => bool) audited;

    function allow(bytes32 code) external { require(msg.sender == owner); audited[code] = true; }
    function run(address script, bytes calldata data) external {
        require(audited[script.codehash]);
        (bool ok, ) = script.delegatecall(data);
        require(ok);
    }
    function runAny(address script, bytes calldata data) external {
        require(script.codehash != bytes32(0));
        (bool ok, ) = script.delegatecall(data); // want delegatecall
        require(ok);
    }
}
