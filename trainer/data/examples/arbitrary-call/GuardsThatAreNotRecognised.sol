// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Messenger { function xDomainMessageSender() external view returns (address); }
interface Verifier { function requireValid(bytes32 digest, bytes calldata proof) external; }
interface Authoriser { function authorise(address account, uint256 amount, bytes calldata proof) external; }

contract SpokeTreasury {
    using SafeERC20 for IERC20;

    struct Proposal { address target; bytes data; uint256 votes; }

    IERC20 token;
    Messenger messenger;
    Verifier verifier;
    Authoriser authoriser;
    address hub;
    uint256 quorum;
    mapping(address => uint256) staked;
    mapping(bytes32 => uint256) status;
    mapping(uint256 => Proposal) proposals;

    function stake(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function propose(uint256 id, address target, bytes calldata data) external { proposals[id] = Proposal(target, data, 0); }

    function vote(uint256 id) external { proposals[id].votes += staked[msg.sender]; }

    function runPassed(uint256 id) external {
        require(proposals[id].votes > quorum);
        (bool ok,) = proposals[id].target.call(proposals[id].data);
        require(ok);
    }

    function runFromHub(address target, bytes calldata data) external {
        require(messenger.xDomainMessageSender() == hub);
        (bool ok,) = target.call(data);
        require(ok);
    }

    function runProved(address target, bytes calldata data, bytes calldata proof) external {
        bytes32 id = keccak256(abi.encode(target, data));
        verifier.requireValid(id, proof);
        status[id] = 1;
        (bool ok,) = target.call(data);
        require(ok);
    }

    function retry(address target, bytes calldata data) external {
        require(status[keccak256(abi.encode(target, data))] == 1);
        (bool ok,) = target.call(data);
        require(ok);
    }

    function runInherited(address target, bytes calldata data) external governed {
        (bool ok,) = target.call(data);
        require(ok);
    }

    function pullInherited(address from, address to, uint256 amount) external governed {
        token.safeTransferFrom(from, to, amount);
    }

    function approveInherited(address spender) external governed {
        token.forceApprove(spender, type(uint256).max);
    }

    function pullFromHub(address from, address to, uint256 amount) external {
        require(messenger.xDomainMessageSender() == hub);
        token.safeTransferFrom(from, to, amount);
    }

    function approveFromHub(address spender, uint256 amount) external {
        require(messenger.xDomainMessageSender() == hub);
        token.forceApprove(spender, amount);
    }
}
