// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract Bridge {
    using SafeERC20 for IERC20;

    struct Job { address target; bytes data; }

    address signer;
    IERC20 token;
    mapping(bytes32 => bool) relayed;
    mapping(bytes32 => bool) used;
    mapping(uint256 => Job) jobs;
    mapping(uint256 => Job) adminJobs;

    function lock(uint256 amount) external { token.safeTransferFrom(msg.sender, address(this), amount); }

    function relay(bytes32 id) external {
        require(msg.sender == signer);
        relayed[id] = true;
    }

    function queue(uint256 id, address target, bytes calldata data) external { jobs[id] = Job(target, data); }

    function schedule(uint256 id, address target, bytes calldata data) external {
        require(msg.sender == signer);
        adminJobs[id] = Job(target, data);
    }

    function runRelayed(address target, bytes calldata data) external {
        require(relayed[keccak256(abi.encode(target, data))]);
        (bool ok,) = target.call(data);
        require(ok);
    }

    function runSigned(address target, bytes calldata data, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(target, data)), v, r, s) == signer);
        (bool ok,) = target.call(data);
        require(ok);
    }

    function runOnce(address target, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(target, data));
        require(!used[id]);
        used[id] = true;
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function runQueued(uint256 id) external {
        (bool ok,) = jobs[id].target.call(jobs[id].data); // want arbitrary-call
        require(ok);
    }

    function runScheduled(uint256 id) external {
        (bool ok,) = adminJobs[id].target.call(adminJobs[id].data);
        require(ok);
    }
}
