// SPDX-License-Identifier: MIT
// Initialisers that run once. Only someone who gets in between deployment and set-up can abuse them.
pragma solidity ^0.8.24;

contract MinimalProxy {
    bytes32 private constant SLOT = keccak256("minimal.proxy.code");

    function initializeProxy(address first) external {
        require(_code() == address(0));
        bytes32 slot = SLOT;
        assembly { sstore(slot, first) }
    }

    function _code() private view returns (address code) {
        bytes32 slot = SLOT;
        assembly { code := sload(slot) }
    }

    fallback() external payable {
        (bool ok, ) = _code().delegatecall(msg.data); // want delegatecall note
        require(ok);
    }
}

contract SharedWallet {
    uint256 public threshold;
    mapping(address => bool) public isOwner;

    function setUp(address[] calldata owners, uint256 needed, address helper, bytes calldata data) external {
        require(threshold == 0 && needed > 0);
        threshold = 1;
        for (uint256 i; i < owners.length; i++) isOwner[owners[i]] = true;
        (bool ok, ) = helper.delegatecall(data); // want delegatecall note
        require(ok);
    }
}

contract AdminProxy {
    address private code;
    address private admin;

    function initialize(address first, address firstAdmin, bytes calldata data) external payable {
        require(code == address(0));
        code = first;
        admin = firstAdmin;
        (bool ok, ) = first.delegatecall(data); // want delegatecall note
        require(ok);
    }
}

contract ClonedProxy {
    address private code;

    function point(address first) external {
        require(code == address(0));
        code = first;
    }

    fallback() external payable {
        (bool ok, ) = code.delegatecall(msg.data);
        require(ok);
    }
}

contract CloneMaker {
    function make(address code) external returns (ClonedProxy proxy) {
        proxy = new ClonedProxy();
        proxy.point(code);
    }
}
