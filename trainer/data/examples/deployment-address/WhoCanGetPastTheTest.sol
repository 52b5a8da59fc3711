// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MerkleProof} from "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";

interface IDeployer {
    function deploy(bytes calldata code) external;
    function start() external;
}

contract Drop is ERC20("Drop", "DROP"), Ownable {
    bytes32 root;
    address signer;
    mapping(address => bool) invited;
    mapping(address => bool) claimed;

    function invite(address user) external onlyOwner { invited[user] = true; }

    function claim() external {
        require(msg.sender.code.length == 0); // want deployment-address
        _give(1e18);
    }

    function claimWithProof(uint256 amount, bytes32[] calldata proof) external {
        require(msg.sender.code.length == 0); // want deployment-address note
        require(MerkleProof.verify(proof, root, keccak256(abi.encode(msg.sender, amount))));
        _give(amount);
    }

    function claimWithSignature(bytes calldata signature) external {
        require(msg.sender.code.length == 0); // want deployment-address note
        require(ECDSA.recover(keccak256(abi.encode(block.chainid, this, msg.sender)), signature) == signer);
        _give(2e18);
    }

    function claimAsGuest() external {
        require(invited[msg.sender] && msg.sender.code.length == 0); // want deployment-address note
        _give(3e18);
    }

    function _give(uint256 amount) private {
        require(!claimed[msg.sender]);
        claimed[msg.sender] = true;
        _mint(msg.sender, amount);
    }
}

contract Accounts {
    IDeployer deployer;
    mapping(address => uint256) nonces;
    mapping(address => uint256) deposits;

    function run(address account, bytes calldata code) external {
        if (code.length != 0) {
            require(account.code.length == 0, "already deployed");
            deployer.deploy(code);
            require(account.code.length != 0, "not deployed");
        }
        nonces[account]++;
    }

    function launch(address account, bytes calldata code) external {
        require(account.code.length == 0, "already deployed");
        deployer.deploy(code);
        IDeployer(account).start();
    }

    receive() external payable {
        require(msg.sender.code.length == 0, "name a recipient");
        deposits[msg.sender] += msg.value;
    }

    function depositTo(address to) external payable { deposits[to] += msg.value; }
}

contract Club {
    mapping(address => address) sponsorOf;
    mapping(address => uint256) balances;
    mapping(address => uint256) bonus;

    function send(address to, uint256 amount) external {
        balances[msg.sender] -= amount;
        balances[to] += amount;
        if (to.code.length == 0 && sponsorOf[to] == address(0)) sponsorOf[to] = msg.sender; // want deployment-address note
    }

    function buy() external payable {
        balances[msg.sender] += msg.value;
        if (msg.sender.code.length == 0) bonus[msg.sender] += msg.value / 10; // want deployment-address
    }
}

contract Rebasing {
    mapping(address => uint256) credits;
    mapping(address => bool) optedOut;

    function transfer(address to, uint256 amount) external {
        if (to.code.length > 0 && credits[to] == 0) optedOut[to] = true;
        credits[msg.sender] -= amount;
        credits[to] += amount;
    }
}

contract Router {
    mapping(address => bool) vaults;
    mapping(address => uint256) earnings;

    function collect(address to) external {
        require(_isVault(to));
        earnings[to] += earnings[msg.sender];
        earnings[msg.sender] = 0;
    }

    function _isVault(address account) private view returns (bool) {
        if (account.code.length == 0) return false;
        return vaults[account];
    }
}
