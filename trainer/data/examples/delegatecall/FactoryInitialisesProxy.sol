// SPDX-License-Identifier: MIT
// A factory sets a proxy's target in the transaction that creates it, beside a proxy that waits for its first caller.
pragma solidity ^0.8.24;

contract MadeProxy {
    address private logic;

    function start(address first, bytes calldata data) external {
        require(logic == address(0));
        logic = first;
        (bool ok, ) = first.delegatecall(data);
        require(ok);
    }

    fallback() external payable {
        (bool ok, ) = logic.delegatecall(msg.data);
        require(ok);
    }
}

contract ProxyMaker {
    function make(address logic, bytes calldata data) external returns (MadeProxy proxy) {
        proxy = new MadeProxy();
        proxy.start(logic, data);
    }
}

contract LoneProxy {
    address private logic;

    function start(address first, bytes calldata data) external {
        require(logic == address(0));
        logic = first;
        (bool ok, ) = first.delegatecall(data); // want delegatecall
        require(ok);
    }

    fallback() external payable {
        (bool ok, ) = logic.delegatecall(msg.data); // want delegatecall
        require(ok);
    }
}
