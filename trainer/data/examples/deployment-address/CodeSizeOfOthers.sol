// SPDX-License-Identifier: MIT
// A caller who names a contract by mistake harms only themselves. A bot that passes for an account during a launch gains by it.
pragma solidity ^0.8.24;

contract Signers {
    mapping(address => address) public signerOf;
    mapping(address => address) public guardianOf;
    mapping(address => mapping(address => bool)) public isSession;
    mapping(uint256 => address) public holderOf;
    mapping(address => uint256) public balanceOf;

    function setSigner(address signer) external {
        if (signer.code.length > 0) revert();
        signerOf[msg.sender] = signer;
    }

    function setGuardian(address guardian) external {
        require(signerOf[msg.sender] != address(0));
        require(guardian.code.length == 0);
        guardianOf[msg.sender] = guardian;
    }

    function addSession(address key) external {
        require(key.code.length == 0);
        isSession[msg.sender][key] = true;
    }

    function give(uint256 id, address to) external {
        require(holderOf[id] == msg.sender);
        require(to.code.length == 0);
        holderOf[id] = to;
    }

    function transfer(address to, uint256 amount) external {
        require(to.code.length == 0);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }
}

contract Launch {
    uint256 public opensAt;
    uint256 public firstBlock;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external {
        if (block.number < firstBlock + 5) require(to.code.length == 0); // want deployment-address
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function buyFor(address to) external payable {
        require(block.timestamp > opensAt + 1 hours || to.code.length == 0); // want deployment-address
        balanceOf[to] += msg.value;
    }
}
