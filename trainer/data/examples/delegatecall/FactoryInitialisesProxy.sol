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
        (bool ok, ) = first.delegatecall(data); // want delegatecall note
        require(ok);
    }

    fallback() external payable {
        (bool ok, ) = logic.delegatecall(msg.data); // want delegatecall note
        require(ok);
    }
}

contract SlotProxy {
    bytes32 private constant SLOT = keccak256("slot.proxy.logic");

    function begin(address first, bytes memory data) public payable {
        require(_logic() == address(0));
        bytes32 slot = SLOT;
        assembly { sstore(slot, first) }
        if (data.length > 0) {
            (bool ok, ) = first.delegatecall(data);
            require(ok);
        }
    }

    function _logic() private view returns (address logic) {
        bytes32 slot = SLOT;
        assembly { logic := sload(slot) }
    }

    fallback() external payable {
        (bool ok, ) = _logic().delegatecall(msg.data);
        require(ok);
    }
}

contract ModuleProxy {
    address public module;
    bool private ready;

    function prepare(address first) external {
        require(!ready);
        ready = true;
        module = first;
    }

    function run(uint256 amount) external {
        (bool ok, ) = module.delegatecall(abi.encodeWithSignature("run(uint256)", amount));
        require(ok);
    }
}

contract ProxyRegistry {
    function add(address logic, bytes memory data) external {
        new SlotProxy().begin(logic, data);
        new ModuleProxy().prepare(logic);
    }
}
